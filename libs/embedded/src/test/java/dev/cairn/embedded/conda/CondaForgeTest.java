package dev.cairn.embedded.conda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine with no conda on its PATH, and a release on loopback whose micromamba prints its arguments. */
class CondaForgeTest {
    private static final byte[] PROGRAM = "#!/bin/sh\necho \"$@\" $HTTP_PROXY\n".getBytes(UTF_8);

    @TempDir
    Path cache;

    private HttpServer release;
    private volatile String checksum = Digests.sha256(PROGRAM);

    @BeforeEach
    void publish() throws IOException {
        release = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        release.createContext("/", exchange -> {
            boolean wantsChecksum = exchange.getRequestURI().getPath().endsWith(".sha256");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(wantsChecksum ? (checksum + "\n").getBytes(UTF_8) : PROGRAM);
            exchange.close();
        });
        release.start();
    }

    @AfterEach
    void withdraw() {
        release.stop(0);
    }

    @Test
    void fetchesMicromambaOnceAndAsksOnlyCondaForge() throws Exception {
        assertThat(install()).contains("--override-channels --channel conda-forge postgresql=18");

        release.removeContext("/");

        assertThat(install()).contains("postgresql=18");
    }

    @Test
    void aDownloadThatFailsItsChecksumIsNotKept() {
        checksum = Digests.sha256(new byte[0]);

        assertThatThrownBy(this::install).hasMessageContaining("does not match its published checksum");
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void aMissingReleaseNamesTheOtherWays() {
        release.removeContext("/");

        assertThatThrownBy(this::install).hasMessageContainingAll("Install micromamba", "CAIRN_DB_URL");
    }

    @Test
    void theDownloadAndTheInstallerBothGetTheProxyOfConfigEnv() throws Exception {
        String proxy = "http://127.0.0.1:" + release.getAddress().getPort();
        Files.writeString(cache.resolve("config.env"), "HTTP_PROXY=" + proxy);

        assertThat(install("http://release.test")).contains("postgresql=18 " + proxy);
    }

    private String install() throws Exception {
        return install("http://127.0.0.1:" + release.getAddress().getPort());
    }

    private String install(String releaseUrl) throws Exception {
        Settings settings = Settings.of(Map.of(
                "CAIRN_HOME",
                cache.toString(),
                "CAIRN_CACHE",
                cache.toString(),
                "CAIRN_MICROMAMBA_RELEASE",
                releaseUrl));
        ProgressPrinter silent = new ProgressPrinter(new PrintStream(OutputStream.nullOutputStream()));
        return new CondaForge(settings, silent)
                .install("Installing", cache.resolve("prefix"), List.of("postgresql=18"))
                .output();
    }
}
