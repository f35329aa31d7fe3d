package dev.cairn.cli.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceTest {
    @TempDir
    Path top;

    @ParameterizedTest
    @CsvSource({
        "git@example.com:Acme/Billing.git, repo:acme-billing",
        "https://example.com/acme/billing, repo:acme-billing",
        "https://user:secret@example.com:8443/acme/billing.git/, repo:acme-billing",
        "ssh://git@example.com:2222/acme/billing.git, repo:acme-billing",
        "work-alias:acme/billing.git, repo:acme-billing",
        "https://example.com/scm/acme/billing.git, repo:acme-billing",
        "https://example.com/acme/pay/_git/billing, repo:acme-pay-billing",
        "git@ssh.example.com:v3/acme/pay/billing, repo:acme-pay-billing",
        "\"https://example.com/acme/billing.git\" # moved, repo:acme-billing",
        "git@example.com:other/billing.git, repo:other-billing"
    })
    void scopeIsOwnerAndNameOfTheRemote(String url, String scope) throws IOException {
        Path git = Files.createDirectories(top.resolve("clone/.git"));
        Files.writeString(
                git.resolve("config"),
                "[remote \"fork\"]\r\n\turl = git@example.com:me/fork.git\r\n[remote \"origin\"]\r\n\turl = " + url);

        Workspace workspace = Workspace.of(top.resolve("clone/src/main"));

        assertThat(workspace.project().scope()).isEqualTo(scope);
        assertThat(workspace.root()).isEqualTo(top.resolve("clone"));
        assertThat(workspace.remote()).doesNotContain("secret");
    }

    @Test
    void worktreesAndLocalClonesShareTheScopeOfTheirRepository() throws Exception {
        git("init", "-b", "main", "ledger");
        git("-C", "ledger", "commit", "--allow-empty", "-m", "one");
        git("-C", "ledger", "commit", "--allow-empty", "-m", "two");
        git("-C", "ledger", "worktree", "add", "../hotfix");
        git("clone", "ledger", "copy");
        git("clone", "--bare", "ledger", "mirror.git");
        git("clone", "mirror.git", "third");
        List<String> all = List.of("ledger", "hotfix", "copy", "third");

        assertThat(all).map(this::scope).containsOnly("repo:ledger");
        assertThat(all)
                .map(folder -> Workspace.of(top.resolve(folder)).project().origin())
                .containsOnly(top.toRealPath().resolve("ledger").toString());
        git("-C", "ledger", "remote", "add", "origin", "git@example.com:acme/books.git");
        assertThat(all).map(this::scope).containsOnly("repo:acme-books");

        GitState state = GitState.of(top.resolve("hotfix")).orElseThrow();
        assertThat(state.branch()).isEqualTo("hotfix");
        assertThat(state.remote()).isEqualTo("example.com/acme/books");
        assertThat(state.ancestors()).containsExactly(state.rootCommit()).doesNotContain(state.headCommit());
    }

    @Test
    void sshAliasesLeadToTheirServer() throws IOException {
        Files.writeString(
                Files.createDirectories(top.resolve(".ssh")).resolve("config"),
                "Host other work\r\n  User git\r\n  HostName = GitHub.com\r\nHost git.example.com\n\tHostName 10.0.0.5\n");

        assertThat(SshAliasResolver.resolve("work/acme/api", top)).isEqualTo("github.com/acme/api");
        assertThat(SshAliasResolver.resolve("git.example.com/acme/api", top)).isEqualTo("git.example.com/acme/api");
        assertThat(SshAliasResolver.resolve("intranet/acme/api", top)).isEqualTo("intranet/acme/api");
    }

    @Test
    void folderOutsideGitGivesItsName() {
        assertThat(scope("My Notes")).isEqualTo("repo:my-notes");
        assertThat(Workspace.of(top.getRoot()).project()).isEqualTo(ProjectName.GLOBAL);
        assertThat(GitState.of(top)).isEmpty();
    }

    @Test
    void nearestProjectFileInsideTheCheckoutWins() throws IOException {
        Files.createDirectories(top.resolve("mono/.git"));
        Files.createDirectories(top.resolve("mono/web"));
        Files.writeString(top.resolve(".cairn.toml"), "scope = \"repo:outside\"");
        assertThat(scope("mono/web")).isEqualTo("repo:mono");

        Files.writeString(top.resolve("mono/.cairn.toml"), "\uFEFF# ours\r\nscope='Platform' # all of it\r\n");
        Files.writeString(top.resolve("mono/web/.cairn.toml"), "scope = \"repo:网站\"\n", StandardCharsets.UTF_16);
        assertThat(scope("mono/api")).isEqualTo("repo:platform");
        assertThat(scope("mono/web/src")).isEqualTo("repo:网站");
    }

    @ParameterizedTest
    @ValueSource(strings = {"scope = repo:x", "scope = \"team:x\"", "scpoe = \"repo:x\"", "[cairn]\nscope = \"x\""})
    void faultyProjectFileIsAnErrorThatNamesIt(String text) throws IOException {
        Files.writeString(top.resolve(".cairn.toml"), text);

        assertThatThrownBy(() -> Workspace.of(top))
                .hasMessageContaining(top.resolve(".cairn.toml").toString());
    }

    private String scope(String folder) {
        return Workspace.of(top.resolve(folder)).project().scope();
    }

    private void git(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.com"));
        command.addAll(List.of(arguments));
        ProcessBuilder git = new ProcessBuilder(command).directory(top.toFile()).redirectErrorStream(true);
        git.environment().put("HOME", top.toString());
        Process running = git.start();
        String said = new String(running.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(running.waitFor()).as(said).isZero();
    }
}
