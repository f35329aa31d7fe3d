package dev.cairn.cli.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.cli.json.LightJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedFilesNoticeTest {
    @TempDir
    Path root;

    private Instant said;

    @BeforeEach
    void commitFiles() throws IOException {
        git("init", "-q");
        for (String name :
                List.of("src/gone.py", "src/old.py", "src/redone.py", "src/edited.py", "a/index.js", "b/index.js")) {
            write(name, name, 20);
        }
        commit("2020-01-01T00:00:00Z");
        said = Instant.parse("2021-01-01T00:00:00Z");
    }

    @Test
    void namesWhatWasDeletedRenamedOrRewrittenAndNothingElse() throws IOException {
        git("rm", "-q", "src/gone.py", "a/index.js");
        git("mv", "src/old.py", "a<b>.py");
        write("src/edited.py", "src/edited.py", 60);
        commit("2022-01-01T00:00:00Z");
        write("src/redone.py", "other", 20);

        assertThat(notice(
                        "gone.py",
                        root + "/src/old.py",
                        "src/redone.py",
                        "src/edited.py",
                        "index.js",
                        "Node.js",
                        "../x.py"))
                .contains(
                        "src/gone.py was deleted.",
                        "src/old.py was renamed to a&lt;b&gt;.py.",
                        "src/redone.py was largely rewritten.")
                .doesNotContain("edited", "index.js", "Node.js", "x.py");
    }

    @Test
    void saysNothingOfWhatHappenedBeforeItWasSaid() throws IOException {
        git("rm", "-q", "src/gone.py");
        write("src/redone.py", "other", 20);
        commit("2020-06-01T00:00:00Z");

        assertThat(notice("src/gone.py", "src/redone.py")).isEqualTo("block");
    }

    @Test
    void followsAFileThatWasCommittedOnlyAfterItWasSpokenOfInACloneWithNoRecordOfThatTime() throws IOException {
        write("src/new.py", "new", 20);
        commit("2022-01-01T00:00:00Z");
        assertThat(notice("src/new.py")).isEqualTo("block");

        git("mv", "src/new.py", "b/new.py");
        commit("2022-02-01T00:00:00Z");
        Files.delete(root.resolve(".git/logs/HEAD"));
        assertThat(notice("src/new.py")).contains("src/new.py was renamed to b/new.py.");
    }

    private String notice(String... paths) {
        return ChangedFilesNotice.appendTo(
                "block",
                Stream.of(paths)
                        .map(path -> new LightJson().with("path", path).with("at", said.toString()))
                        .toList(),
                root);
    }

    private void write(String name, String word, int lines) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.write(
                root.resolve(name),
                IntStream.range(0, lines)
                        .mapToObj(line -> word.repeat(3) + line)
                        .toList());
    }

    private void commit(String time) throws IOException {
        git("add", "-A");
        ProcessBuilder commit = GitState.command(
                root,
                "-c",
                "user.name=Ann",
                "-c",
                "user.email=ann@example.com",
                "-c",
                "commit.gpgsign=false",
                "commit",
                "-qm",
                "Work");
        commit.environment().put("GIT_COMMITTER_DATE", time);
        assertThat(commit.start().onExit().join().exitValue()).isZero();
    }

    private void git(String... arguments) throws IOException {
        assertThat(GitState.command(root, arguments).start().onExit().join().exitValue())
                .isZero();
    }
}
