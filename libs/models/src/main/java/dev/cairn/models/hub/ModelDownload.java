package dev.cairn.models.hub;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jboss.logging.Logger;

/**
 * Downloads one model's files from the Hugging Face hub into a folder. It uses HttpURLConnection, the only JDK client
 * that can time out when a response's body stalls.
 */
record ModelDownload(
        String endpoint, Map<String, String> environment, String name, ModelRevision revision, Path folder) {
    private static final Logger LOG = Logger.getLogger(ModelDownload.class);

    /** This is short, because start-up waits this long on a machine whose firewall drops packets. */
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

    /** This allows for a mirror that fetches the file itself before it answers. */
    private static final Duration STALL_LIMIT = Duration.ofSeconds(60);

    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(3);
    private static final int MEGABYTE = 1 << 20;

    /** These statuses mean that a file does not exist. The hub answers 401 for an unknown repository. */
    private static final Set<Integer> ABSENT = Set.of(401, 404);

    private enum Outcome {
        SAVED,
        ABSENT,
        /** A proxy answers 403 for what it blocks, and some mirrors for what they do not carry. */
        FORBIDDEN
    }

    void run() throws IOException {
        if (revision.files().isEmpty()) {
            downloadOfferedFiles();
        }
        for (ModelRevision.PinnedFile file : revision.files()) {
            if (!downloadRequired(List.of(file.name()))) {
                throw new IOException(file.name() + " is not offered");
            }
            if (!file.isIn(folder)) {
                throw new IOException(file.name() + " does not have the expected size and SHA-256");
            }
        }
    }

    private void downloadOfferedFiles() throws IOException {
        for (List<String> alternatives : List.of(List.of(ModelFolder.TOKENIZER), ModelFolder.WEIGHTS)) {
            if (!downloadRequired(alternatives)) {
                throw CairnException.unavailable(
                        "model_not_found",
                        "%s offers no %s for %s. Check the model's name."
                                .formatted(URI.create(endpoint).getHost(), String.join(" or ", alternatives), name));
            }
        }
        Path weights = new ModelFolder(folder).weights();
        if (weights.toString().endsWith(".onnx")) {
            downloadExternalWeights(weights);
        }
        download(ModelFolder.ARCHITECTURE);
        download(ModelFolder.POOLING);
    }

    private void downloadExternalWeights(Path graph) throws IOException {
        for (String beside : ExternalWeights.of(graph)) {
            String file = folder.toUri()
                    .relativize(graph.resolveSibling(beside).toUri())
                    .getPath();
            if (!downloadRequired(List.of(file))) {
                throw new IOException(file + " holds the model's weights, and is not offered");
            }
        }
    }

    /** Downloads the first of the files that the hub has. Returns false only if the hub says that it has none. */
    private boolean downloadRequired(List<String> alternatives) throws IOException {
        boolean forbidden = false;
        for (String file : alternatives) {
            Outcome outcome = download(file);
            if (outcome == Outcome.SAVED) {
                return true;
            }
            forbidden |= outcome == Outcome.FORBIDDEN;
        }
        if (forbidden) {
            throw new IOException("HTTP 403: a proxy blocks the download, or the hub does not hand out this model");
        }
        return false;
    }

    private Outcome download(String file) throws IOException {
        URI source = URI.create(String.join("/", endpoint, name, "resolve", revision.id(), file));
        String label = name + " " + file;
        Path target = folder.resolve(file);
        HttpURLConnection connection = HttpProxy.open(source, environment);
        connection.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
        connection.setReadTimeout((int) STALL_LIMIT.toMillis());
        try {
            // Connecting first makes a proxy's refusal throw. Otherwise its status would be taken for the hub's.
            connection.connect();
            int status = connection.getResponseCode();
            if (ABSENT.contains(status)) {
                return Outcome.ABSENT;
            }
            if (status == HttpURLConnection.HTTP_FORBIDDEN) {
                return Outcome.FORBIDDEN;
            }
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP " + status + " for " + label);
            }
            Files.createDirectories(target.getParent());
            try (InputStream in = connection.getInputStream();
                    OutputStream out = Files.newOutputStream(target)) {
                copy(label, in, out, connection.getContentLengthLong());
            }
            return Outcome.SAVED;
        } finally {
            connection.disconnect();
        }
    }

    private static void copy(String label, InputStream in, OutputStream out, long announced) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long copied = 0;
        long nextReport = System.nanoTime();
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
            out.write(buffer, 0, read);
            copied += read;
            if (announced >= MEGABYTE && System.nanoTime() - nextReport >= 0) {
                LOG.infof("Downloading %s: %d of %d MB", label, copied / MEGABYTE, announced / MEGABYTE);
                nextReport = System.nanoTime() + PROGRESS_INTERVAL.toNanos();
            }
        }
        if (announced >= 0 && copied != announced) {
            throw new IOException("the download of " + label + " ended early");
        }
    }
}
