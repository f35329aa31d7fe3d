package dev.cairn.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.cli.hosts.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureRulesTest {
    @TempDir
    Path home;

    @Test
    void excludeOutranksOnlyAndNeitherLinkNorWorktreeGetsRoundIt() throws IOException {
        Path secret = home.resolve("work/client #1");
        Path linked = Files.createDirectories(secret.resolve(".git/worktrees/fix"));
        Files.writeString(linked.resolve("commondir"), "../..\n");
        Files.writeString(Files.createDirectories(home.resolve("work/fix")).resolve(".git"), "gitdir: " + linked);
        Files.createSymbolicLink(home.resolve("work/link"), secret);
        load().withPaths(List.of(home.resolve("work")), List.of(secret)).save(home, Host.CODEX);

        assertThat(List.of("work", "work/client #10", "work/new/folder"))
                .allMatch(folder -> load().allows(home.resolve(folder)));
        assertThat(List.of("play", "work/../play", "work/client #1/src", "work/link/gone", "work/fix/src"))
                .noneMatch(folder -> load().allows(home.resolve(folder)));
    }

    @Test
    void linkCountsAsTheFolderThatItLeadsTo() throws IOException {
        Path work = Files.createDirectories(home.resolve("work"));
        Files.createSymbolicLink(work.resolve("out"), Files.createDirectories(home.resolve("private")));
        Files.createSymbolicLink(work.resolve("unmounted"), Path.of("../disk/client"));
        Files.createSymbolicLink(home.resolve("loop"), Path.of("loop"));
        Path shortcut = Files.createSymbolicLink(home.resolve("shortcut"), work);

        for (Path only : List.of(work, shortcut)) {
            CaptureRules rules = load().withPaths(List.of(only), List.of());
            assertThat(List.of("work/src", "shortcut/src")).allMatch(folder -> rules.allows(home.resolve(folder)));
            assertThat(List.of("work/out", "shortcut/out/src", "work/unmounted/src", "loop"))
                    .noneMatch(folder -> rules.allows(home.resolve(folder)));
        }
        assertThat(load().withPaths(List.of(), List.of(home.resolve("disk"))).allows(work.resolve("unmounted")))
                .isFalse();
    }

    @Test
    void tildeThatTheShellLeftIsTheHomeFolder() {
        Path user = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));

        assertThat(load().withPaths(List.of(Path.of("~")), List.of(Path.of("~/nda"))))
                .extracting(CaptureRules::only, CaptureRules::exclude)
                .containsExactly(List.of(user), List.of(user.resolve("nda")));
    }

    @Test
    void pauseIsRememberedAfterItEnds() throws IOException {
        Instant noon = Instant.parse("2026-05-04T12:00:00Z");
        load().pausedAt(noon).pausedAt(noon.plusSeconds(5)).save(home, Host.CODEX);
        assertThat(load().isPaused()).isTrue();

        load().resumedAt(noon.plusSeconds(60)).save(home, Host.CODEX);

        assertThat(load().isPaused()).isFalse();
        assertThat(List.of(-1, 0, 59, 60))
                .map(seconds -> load().wasPausedAt(noon.plusSeconds(seconds)))
                .containsExactly(false, true, true, false);
    }

    @Test
    void damagedRulesAreNotTakenForNone() throws IOException {
        load().save(home, Host.CODEX);
        Files.writeString(CaptureFolder.of(home, Host.CODEX).rules(), "EXCLUDE=/work\n");

        assertThatThrownBy(this::load).hasMessageContaining("rules.env is damaged at EXCLUDE");
        assertThat(CaptureStatus.of(home, Host.CODEX).isHealthy()).isFalse();
    }

    private CaptureRules load() {
        return CaptureRules.load(home, Host.CODEX);
    }
}
