package dev.cairn.cli.http;

import java.io.IOException;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Sends a PATCH, which the {@code HttpURLConnection} behind {@link HttpTransport} refuses to do. */
final class PatchSender {
    private PatchSender() {}

    static HttpTransport.Reply send(HttpTransport connection, HttpTransport.Request patch) {
        HttpRequest.Builder request = HttpRequest.newBuilder(patch.address())
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(patch.timeout())
                .header("Content-Type", "application/json")
                .method(patch.method(), HttpRequest.BodyPublishers.ofString(patch.json()));
        connection.headers().forEach(request::header);
        try {
            HttpClient.Builder client = HttpClient.newBuilder();
            connection.proxy().ifPresent(proxy -> {
                client.proxy(ProxySelector.of(proxy.address()));
                proxy.authorization().ifPresent(login -> request.header("Proxy-Authorization", login));
            });
            HttpResponse<String> reply = client.build().send(request.build(), HttpResponse.BodyHandlers.ofString());
            return HttpTransport.reply(reply.statusCode(), reply.body());
        } catch (IOException e) {
            throw connection.unreachable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
