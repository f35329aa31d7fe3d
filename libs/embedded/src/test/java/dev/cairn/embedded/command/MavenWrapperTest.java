package dev.cairn.embedded.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cairn.embedded.host.ExternalCommand;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine with an old Maven, and an archive on loopback whose Maven prints its arguments. */
class MavenWrapperTest {
    private static final String PINNED = "apache-maven-3.9.16";

    private Checkout checkout;
    private HttpServer archive;
    private volatile String checksum;

    @BeforeEach
    void publish(@TempDir Path folder) throws Exception {
        checkout = Checkout.in(folder);
        checkout.script("bin/mvn", "echo Apache Maven 3.6.3");
        checkout.script(PINNED + "/bin/mvn", "echo pinned \"$@\"");
        Path file = folder.resolve("maven.tar.gz");
        ExternalCommand.of("tar", "-czf", file.toString(), "-C", checkout.root().toString(), PINNED)
                .run();
        byte[] release = Files.readAllBytes(file);
        checksum = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-512").digest(release));

        archive = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        archive.createContext("/3.9.16/binaries/" + PINNED + "-bin.tar.gz", exchange -> {
            boolean wantsChecksum = exchange.getRequestURI().getPath().endsWith(".sha512");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(wantsChecksum ? checksum.getBytes(UTF_8) : release);
            exchange.close();
        });
        archive.start();
    }

    @AfterEach
    void withdraw() {
        archive.stop(0);
    }

    @Test
    void fetchesThePinnedMavenOnce() throws Exception {
        assertThat(mvnw()).contains("Downloading Maven").endsWith("pinned verify\n");
        assertThat(mvnw()).isEqualTo("pinned verify\n");
    }

    @Test
    void aDownloadThatFailsItsChecksumIsNotKept() throws Exception {
        checksum = "0".repeat(checksum.length());

        assertThat(mvnw()).contains("does not match its published checksum");
        assertThat(checkout.root().resolve(".m2/wrapper")).isEmptyDirectory();
    }

    @Test
    void anInstalledMavenThatIsNewEnoughIsUsed() throws Exception {
        checkout.script("bin/mvn", "echo Apache Maven 3.8.1 \"$@\"");

        assertThat(mvnw()).isEqualTo("Apache Maven 3.8.1 verify\n");
    }

    @Test
    void mavenIsGivenTheProxyWithoutItsPasswordInAFile() throws Exception {
        checkout.script(
                "bin/mvn", "echo Apache Maven 3.9.9 \"$@\" \"$MVNW_PROXY_HOST $MVNW_PROXY_PASSWORD $MVNW_NO_PROXY\"");
        Path settings = checkout.root().resolve(".m2/wrapper/proxy-settings.xml");

        String output = checkout.command("mvnw")
                .setting(
                        Map.of("HTTPS_PROXY", "http://ann:s%40cr%25t@proxy.test:3128/", "NO_PROXY", ".corp.test, wiki"))
                .run()
                .output();

        assertThat(output).contains("--settings " + settings, "proxy.test s@cr%t ", "|corp.test|*.corp.test|wiki|");
        assertThat(settings).content().contains("<port>3128</port>").doesNotContain("s@cr", "s%40cr");
    }

    private String mvnw() throws Exception {
        String url = "http://127.0.0.1:" + archive.getAddress().getPort();
        return checkout.command("mvnw")
                .with("verify")
                .setting(Map.of("MVNW_ARCHIVE", url, "JAVA_HOME", System.getProperty("java.home")))
                .run()
                .output();
    }
}
