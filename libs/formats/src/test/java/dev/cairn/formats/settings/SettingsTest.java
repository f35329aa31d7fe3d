package dev.cairn.formats.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path home;

    @Test
    void environmentWinsOverConfigWhichWinsOverWhatUpWrote() throws IOException {
        Files.writeString(home.resolve("config.env"), "A=config\nB=config\nC=\n");
        Files.writeString(home.resolve("secrets.env"), "B=secrets\nC=secrets\n");
        Files.writeString(home.resolve("server.env"), "CAIRN_URL=http://127.0.0.1:9/\n");

        Settings settings = Settings.of(Map.of("CAIRN_HOME", home.toString(), "A", "environment", "B", ""));

        assertThat(settings.all()).containsAllEntriesOf(Map.of("A", "environment", "B", "config", "C", "secrets"));
        assertThat(settings.url()).isEqualTo("http://127.0.0.1:9");
    }

    @Test
    void loginNamesTheServerUnlessTheUserChoseAnother() throws IOException {
        new SavedLogin("https://cairn.example.com", "t").write(home);

        assertThat(Settings.of(Map.of("CAIRN_HOME", home.toString())).url()).isEqualTo("https://cairn.example.com");
        assertThat(Settings.of(Map.of("CAIRN_HOME", home.toString(), "CAIRN_URL", "http://other/"))
                        .url())
                .isEqualTo("http://other");
    }

    @Test
    void foldersDefaultToTheUsersOwnAndToSystemFoldersForRoot() {
        Settings user = new Settings(Map.of("HOME", home.toString(), "XDG_CACHE_HOME", "~/c"), false);
        assertThat(user.home()).isEqualTo(home.resolve(".cairn"));
        assertThat(user.cache()).isEqualTo(home.resolve("c/cairn"));
        assertThat(user.url()).isEqualTo("http://127.0.0.1:8720");
        assertThat(new Settings(Map.of("CAIRN_HOME", home.toString()), true).cache())
                .isEqualTo(Path.of("/var/cache/cairn"));
    }

    @Test
    void readsWhatEditorsAndShellsWrite() throws IOException {
        String text = "export A=1 # why\r\n\r\n# note\r\n B = \"two # \\\"2\\\"\" \r\nC='$x\\'\rD=a#b=c\nE= # none";
        Map<String, String> expected = Map.of("A", "1", "B", "two # \"2\"", "C", "$x\\", "D", "a#b=c", "E", "");

        assertThat(EnvFile.read(Files.writeString(home.resolve("a"), "\uFEFF" + text)))
                .isEqualTo(expected);
        assertThat(EnvFile.read(Files.writeString(home.resolve("b"), text, UTF_16)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "A=\"hunter2", "A='hunter2' more", "A=hunter2\0"})
    void aBadLineIsNamedButNotQuoted(String line) throws IOException {
        Path file = Files.writeString(home.resolve("config.env"), "OK=1\n" + line);

        assertThatThrownBy(() -> EnvFile.read(file))
                .hasMessageContaining("config.env, line 2")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void writtenValuesAreReadBackAndKeptPrivate() throws IOException {
        Map<String, String> values = Map.of("A", "plain", "B", " it's \"#1\" \\ 北京");
        Path file = home.resolve("secrets.env");

        EnvFile.write(file, values);

        assertThat(EnvFile.read(file)).isEqualTo(values);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "65536", "http", "-1", "99999999999"})
    void aBadPortSaysWhatIsAllowed(String port) {
        Settings settings = Settings.of(Map.of("CAIRN_HOME", home.toString(), "CAIRN_PORT", port));

        assertThatThrownBy(settings::port).hasMessageContainingAll("CAIRN_PORT", "1 to 65535");
    }
}
