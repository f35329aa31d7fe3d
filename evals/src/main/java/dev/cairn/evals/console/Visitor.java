package dev.cairn.evals.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.JsonService;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;

/** Fetches the console's pages in a session, as a browser does, and draws nothing. */
final class Visitor {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final URI server;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();

    Visitor(URI server, JsonService api) {
        this.server = server;
        URI link = URI.create(api.post("/sign-in-links", Map.of()).path("url").asText());
        fetch(link.getRawPath() + "?" + link.getRawQuery(), 303);
    }

    double millis(String path) {
        long start = System.nanoTime();
        fetch(path, 200);
        return (System.nanoTime() - start) / 1e6;
    }

    private void fetch(String path, int expected) {
        try {
            HttpRequest request = HttpRequest.newBuilder(URI.create(server + path))
                    .header("Sec-Fetch-Site", "none")
                    .timeout(TIMEOUT)
                    .build();
            int status = http.send(request, BodyHandlers.ofString()).statusCode();
            if (status != expected) {
                throw CairnException.unavailable(
                        "refused",
                        "The console answered " + status + " to "
                                + request.uri().getPath() + ".");
            }
        } catch (IOException e) {
            throw CairnException.unavailable(
                    "unreachable", "Cannot reach the console at " + server + ". Is Cairn running?");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("interrupted", "Interrupted while waiting for the console.");
        }
    }
}
