package dev.cairn.cli.http;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Sends a PATCH, which the {@code HttpURLConnection} behind {@link Connection} refuses to do. */
final class PatchSender {
    private PatchSender() {}

    static Connection.Reply send(Connection connection, Connection.Request patch) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        connection.endpoint().api(patch.path()))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(patch.timeout())
                .header("Content-Type", "application/json")
                .method(patch.method(), HttpRequest.BodyPublishers.ofString(patch.json()));
        connection.headers().forEach(request::header);
        try {
            HttpResponse<String> reply =
                    HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Connection.Reply(reply.statusCode(), reply.body());
        } catch (IOException e) {
            throw connection.unreachable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
