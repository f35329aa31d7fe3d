package dev.cairn.core.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScopeTest {
    @Test
    void namesThatDifferAreDifferentScopesAndReadBackTheSame() {
        List<Scope> scopes = Stream.of(
                        "repo:c",
                        "repo:c++",
                        "repo:c#",
                        "agent:a.b@x.example",
                        "agent:a_b@x.example",
                        "agent:a-b@x.example",
                        "agent:a.b",
                        "agent:a_b",
                        "user:Ann",
                        "user:ann",
                        "user:ann ",
                        "user:\uff41nn",
                        "user:a/b",
                        "user:+")
                .map(Scope::parse)
                .toList();
        assertThat(scopes)
                .doesNotHaveDuplicates()
                .allSatisfy(scope -> assertThat(Scope.parse(scope.name())).isEqualTo(scope));
    }

    @Test
    void spellingsOfOneNameAreOneScope() {
        assertThat(Scope.parse("Repo:LLM_wiki").name()).isEqualTo("repo:llm-wiki");
        assertThat(Scope.parse("repo:acme/Next.js").name()).isEqualTo("repo:acme-next-js");
        assertThat(Scope.parse("agent: My Helper").name()).isEqualTo("agent:my-helper");
        assertThat(Scope.parse("agent:A.b@x.example").withoutSymbols().name()).isEqualTo("agent:a-b-x-example");
    }

    @Test
    void anIdThatCannotBeKeptExactlyIsRefused() {
        for (String id : List.of("", " ", "a\0b", "\ud800", "x".repeat(201))) {
            assertThatThrownBy(() -> Scope.parse("user:" + id)).hasMessageContaining("user:<id>");
        }
    }
}
