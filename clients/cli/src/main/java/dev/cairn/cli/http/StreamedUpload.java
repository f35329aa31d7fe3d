package dev.cairn.cli.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.HttpTransport.Reply;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** Streams a request body of any length. Closing it before {@link #finish} aborts the request. */
public final class StreamedUpload implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 16;

    private final HttpTransport connection;
    private final Function<Reply, JsonNode> reading;
    private final HttpURLConnection http;
    private final Writer body;

    StreamedUpload(
            HttpTransport connection, HttpTransport.Request request, String type, Function<Reply, JsonNode> reading) {
        this.connection = connection;
        this.reading = reading;
        try {
            http = connection.open(request);
            http.setRequestProperty("Content-Type", type);
            http.setChunkedStreamingMode(CHUNK_BYTES);
            http.setDoOutput(true);
            body = new OutputStreamWriter(http.getOutputStream(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw connection.unreachable(e);
        }
    }

    /**
     * Sends more of the body. A failure is an UncheckedIOException, because callers treat IOException and
     * CairnException as errors in the file that they are reading.
     */
    public void write(String text) {
        try {
            body.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The server broke off the upload. It may be over CAIRN_LIMITS_IMPORT_BYTES, or a proxy's limit.",
                    e);
        }
    }

    public JobReply finish() {
        try {
            body.close();
            return new JobReply(reading.apply(HttpTransport.reply(http)));
        } catch (IOException e) {
            throw connection.unreachable(e);
        }
    }

    @Override
    public void close() {
        http.disconnect();
    }
}
