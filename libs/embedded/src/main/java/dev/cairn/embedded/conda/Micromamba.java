package dev.cairn.embedded.conda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.files.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Downloads micromamba from its official release, for a machine that has no conda, mamba or micromamba. */
final class Micromamba {
    private static final String VERSION = "2.9.0-0";
    static final String RELEASE = "https://github.com/mamba-org/micromamba-releases/releases/download/" + VERSION;

    private static final Duration STALL_TIMEOUT = Duration.ofSeconds(30);

    private final String release;
    private final Map<String, String> environment;
    private final ProgressPrinter progress;

    Micromamba(String release, Map<String, String> environment, ProgressPrinter progress) {
        this.environment = environment;
        this.release = release;
        this.progress = progress;
    }

    /**
     * Returns the path of micromamba in this folder, and downloads it first if it is missing. A download is kept only
     * if it matches its published checksum.
     */
    Path provide(Path folder) throws IOException, InterruptedException {
        Path program = folder.resolve("micromamba-" + VERSION).resolve("micromamba");
        if (Files.isExecutable(program)) {
            return program;
        }
        String url = release + "/micromamba-" + platform(System.getProperty("os.name"), System.getProperty("os.arch"));
        byte[] bytes = progress.during("Downloading micromamba " + VERSION, () -> fetch(url));
        String published = new String(fetch(url + ".sha256"), UTF_8).strip().split("\\s", 2)[0];
        if (!Digests.sha256(bytes).equalsIgnoreCase(published)) {
            throw CairnException.unavailable(
                    "checksum_mismatch",
                    url + " does not match its published checksum, so it was not kept. Try again, or install"
                            + " micromamba yourself.");
        }
        Files.createDirectories(program.getParent());
        return AtomicFile.replace(program, draft -> Folders.permit(Files.write(draft, bytes), "rwxr-xr-x"));
    }

    static String platform(String system, String processor) {
        return switch ((system + " " + processor).toLowerCase(Locale.ROOT)) {
            case "linux amd64" -> "linux-64";
            case "linux aarch64" -> "linux-aarch64";
            case "mac os x x86_64" -> "osx-64";
            case "mac os x aarch64" -> "osx-arm64";
            default ->
                throw CairnException.unavailable(
                        "unsupported_platform",
                        "Cairn cannot install PostgreSQL on " + system + " " + processor
                                + ". Set CAIRN_DB_URL to a PostgreSQL with pgvector, or use `docker compose up`.");
        };
    }

    private byte[] fetch(String url) {
        // URLConnection is used because, unlike HttpClient, it times out on a download that stalls halfway.
        try {
            URLConnection connection = HttpProxy.open(URI.create(url), environment);
            connection.setConnectTimeout((int) STALL_TIMEOUT.toMillis());
            connection.setReadTimeout((int) STALL_TIMEOUT.toMillis());
            try (InputStream body = connection.getInputStream()) {
                return body.readAllBytes();
            }
        } catch (IOException e) {
            throw CairnException.unavailable(
                    "download_failed",
                    "Could not download " + url + " (" + e + "). Check HTTPS_PROXY. Install micromamba, mamba"
                            + " or conda, or set CAIRN_DB_URL to a PostgreSQL with pgvector.");
        }
    }
}
