package dev.cairn.models.hub;

import dev.cairn.core.net.HttpProxy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jboss.logging.Logger;

/**
 * Downloads one file from the Hugging Face hub. It uses HttpURLConnection, the only JDK client that can time out when a
 * response's body stalls.
 */
record HubDownload(URI source, String label, Map<String, String> environment) {
    private static final Logger LOG = Logger.getLogger(HubDownload.class);

    /** This is short, because start-up waits this long on a machine whose firewall drops packets. */
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

    /** This allows for a mirror that fetches the file itself before it answers. */
    private static final Duration STALL_LIMIT = Duration.ofSeconds(60);

    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(3);
    private static final int MEGABYTE = 1 << 20;

    /** The hub answers 401 for a repository that does not exist. */
    private static final Set<Integer> ABSENT = Set.of(401, 404);

    enum Outcome {
        SAVED,
        ABSENT,
        /** A proxy answers 403 for what it blocks, and some mirrors for what they do not carry. */
        FORBIDDEN
    }

    Outcome saveAs(Path target) throws IOException {
        HttpURLConnection connection = HttpProxy.open(source, environment);
        connection.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
        connection.setReadTimeout((int) STALL_LIMIT.toMillis());
        try {
            // Throws if a proxy refuses the tunnel, which would otherwise pass for the hub's answer.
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
                copy(in, out, connection.getContentLengthLong());
            }
            return Outcome.SAVED;
        } finally {
            connection.disconnect();
        }
    }

    private void copy(InputStream in, OutputStream out, long announced) throws IOException {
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
