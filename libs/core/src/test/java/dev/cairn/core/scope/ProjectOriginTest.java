package dev.cairn.core.scope;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectOriginTest {
    @ParameterizedTest
    @CsvSource({
        "https://user:secret@GitHub.com/Acme/API.git/, ssh://git@ssh.github.com:443/acme/api",
        "https://www.github.com/acme/api, ssh://git@github.com-work/acme/api",
        "https://gitlab.com/acme/api, ssh://git@work_gitlab/acme/api",
        "https://dev.azure.com/acme/pay/_git/api, ssh://git@ssh.dev.azure.com/v3/acme/pay/api",
        "https://git.example.com/scm/acme/api, ssh://git@git-ssh.example.com:7999/acme/api",
        "https://example.com/%D0%9A%D0%BE%D0%B4/c++, ssh://example.com/код/c++",
        "/home/ann/work/café/, C:\\Users\\bob\\work\\cafe\u0301"
    })
    void spellingsOfOneProjectAreEqual(String one, String other) {
        assertThat(ProjectOrigin.parse(one)).isEqualTo(ProjectOrigin.parse(other));
    }

    @ParameterizedTest
    @CsvSource({
        "/work/clientA/api, /work/clientB/api, repo:clientb-api",
        "/work/c++, /work/c#, repo:c-sharp",
        "/work/甲/网站, /work/乙/网站, repo:乙-网站",
        "/work/🚀, /work/🌱, repo:work",
        "https://github.com/acme/api, https://gitlab.com/acme/api, repo:gitlab-com-acme-api",
        "https://git.a-b.com/acme/100%, https://git.a-c.com/acme/100%, repo:git-a-c-com-acme-100",
        "https://github.com/acme-web/app, https://github.com/acme/web-app, repo:github-com-acme-web-app"
    })
    void projectsOfOneNameDifferAndHaveAReadableSecondName(String first, String second, String name) {
        ProjectOrigin one = ProjectOrigin.parse(first);
        ProjectOrigin other = ProjectOrigin.parse(second);

        assertThat(other.scopes().get(0)).isEqualTo(one.scopes().get(0));
        assertThat(other.scopes().get(1).name()).isEqualTo(name);
        assertThat(other.scopes()).last().isNotIn(one.scopes());
    }
}
