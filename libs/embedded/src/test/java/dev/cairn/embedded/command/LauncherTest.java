package dev.cairn.embedded.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.embedded.host.ExternalCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    private Checkout checkout;

    @BeforeEach
    void checkOut(@TempDir Path folder) throws IOException {
        checkout = Checkout.in(folder);
        checkout.write("libs/store/src/main/Store.java", "");
        checkout.script("mvnw", """
                mkdir -p libs/embedded/target clients/cli/target evals/target deploy/standalone/target/quarkus-app
                touch libs/embedded/target/cairn-embedded-all.jar""");
    }

    @Test
    void buildsOnlyWhatIsStaleAndWhatTheCommandNeeds() throws Exception {
        assertThat(cairn("up")).contains("Building libs/embedded clients/cli deploy/standalone ");
        assertThat(cairn("up")).doesNotContain("Building").endsWith("cairn-embedded-all.jar up\n");

        edit("libs/store/src/main/Store.java");

        assertThat(cairn("search", "two words")).doesNotContain("Building").endsWith("cli.jar search two words\n");
        assertThat(cairn("up")).contains("Building deploy/standalone ");
        assertThat(cairn("eval", "recall")).contains("Building evals ").endsWith("cairn-evals.jar recall\n");
    }

    @Test
    void aBuildDropsTheCopiesOfResourcesButKeepsTheClasses() throws Exception {
        Path moved = checkout.write("evolve-worker/target/classes/prompts/moved.md", "");
        Path compiled = checkout.write("evolve-worker/target/classes/Lane.class", "");

        cairn("up");

        assertThat(moved).doesNotExist();
        assertThat(compiled).exists();
    }

    @Test
    void aBuildThatFailsSaysWhyAndDoesNotStandInTheWayOfStopping() throws Exception {
        cairn("up");
        edit("libs/core/src/main/Core.java");
        checkout.script("mvnw", "echo '[ERROR] Core.java: missing brace'; exit 1");

        ExternalCommand.Result up = checkout.command("cairn").with("up").run();

        assertThat(up.exitCode()).isEqualTo(1);
        assertThat(up.output()).contains("missing brace", "target/build.log").doesNotContain("-jar");
        assertThat(cairn("down")).doesNotContain("Building");
        assertThat(checkout.command("cairn")
                        .with("up")
                        .setting(Map.of("CAIRN_NO_BUILD", "1"))
                        .run()
                        .succeeded())
                .isTrue();
    }

    @Test
    void findsItsCheckoutThroughALink() throws Exception {
        Path folder = Files.createDirectories(checkout.root().resolve("bin"));
        Files.createSymbolicLink(folder.resolve("memory"), Path.of("../cairn"));

        assertThat(checkout.command("bin/memory").with("status").run().output())
                .contains("-Dcairn.root=" + checkout.root() + " ");
    }

    @Test
    void anOldJavaIsNamedWithWhatToDo() throws Exception {
        checkout.write("jdk/release", "JAVA_VERSION=\"1.8.0_392\"\n");

        assertThat(checkout.command("cairn").with("up").run().output())
                .contains("Java 1.8.0_392, which is too old", "Install a JDK of version 17");
    }

    @Test
    void homebrewsJdkIsUsedWhenTheJavaOnThePathDoesNotRun() throws Exception {
        String brewed = "brew/opt/openjdk/libexec/openjdk.jdk/Contents/Home";
        checkout.script("bin/java", "echo Unable to locate a Java Runtime; exit 1");
        checkout.script(brewed + "/bin/java", "echo brewed");
        checkout.write(brewed + "/release", "JAVA_VERSION=\"25\"\n");
        checkout.write("libs/embedded/target/cairn-embedded-all.jar", "");
        Map<String, String> mac = Map.of("JAVA_HOME", "", "HOMEBREW_PREFIX", checkout.root() + "/brew");

        assertThat(checkout.command("cairn").with("status").setting(mac).run().output())
                .isEqualTo("brewed\n");
    }

    @Test
    void gitForWindowsChecksOutAScriptThatRuns() throws Exception {
        Files.copy(Path.of("../../.gitattributes"), checkout.root().resolve(".gitattributes"));
        checkout.script("clone", """
                cd "$HOME" && git init -q && git add .gitattributes cairn && rm cairn
                git -c core.autocrlf=true checkout -q cairn""");

        checkout.command("clone").run().orFail("failed", "git failed:");

        assertThat(checkout.root().resolve("cairn")).content().doesNotContain("\r");
    }

    private void edit(String file) throws IOException {
        Files.setLastModifiedTime(
                checkout.write(file, "changed"), FileTime.from(Instant.now().plusSeconds(60)));
    }

    private String cairn(String... arguments) throws Exception {
        return checkout.command("cairn").with(arguments).run().orFail("failed", "The launcher failed:");
    }
}
