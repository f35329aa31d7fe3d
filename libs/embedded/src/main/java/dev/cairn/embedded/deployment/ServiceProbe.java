package dev.cairn.embedded.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Asks a service on this machine for its readiness, its notices and a sign-in link. */
final class ServiceProbe {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private ServiceProbe() {}

    /** Returns a one-time sign-in link for the admin, or else the console's plain address. */
    static String signInLink(String url, String token) {
        try {
            HttpURLConnection request = open(url + "/api/v1/sign-in-links");
            request.setRequestMethod("POST");
            request.setRequestProperty("Authorization", "Bearer " + token);
            try (InputStream body = request.getInputStream()) {
                return Json.MAPPER.readTree(body).path("url").asText();
            }
        } catch (IOException refused) {
            return url + "/";
        }
    }

    static boolean isReady(String url) {
        try {
            return open(url + "/q/health/ready").getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException notListening) {
            return false;
        }
    }

    /** Returns the server's notices for its owner, such as that it searches by keyword only. */
    static List<String> notices(String url, String token) {
        try {
            HttpURLConnection request = open(url + "/api/v1/status");
            request.setRequestProperty("Authorization", "Bearer " + token);
            if (request.getResponseCode() == HttpURLConnection.HTTP_UNAVAILABLE) {
                try (InputStream problem = request.getErrorStream()) {
                    return List.of(Json.MAPPER.readTree(problem).path("detail").asText());
                }
            }
            try (InputStream body = request.getInputStream()) {
                List<String> notices = new ArrayList<>();
                JsonNode status = Json.MAPPER.readTree(body);
                status.path("notices").forEach(notice -> notices.add(notice.asText()));
                status.at("/llm/own_model/hosts")
                        .forEach(host -> notices.add(host.path("detail").asText()));
                return notices.stream().distinct().toList();
            }
        } catch (IOException e) {
            return List.of("The server did not give its status (" + e.getMessage() + "). See `cairn logs`.");
        }
    }

    private static HttpURLConnection open(String url) throws IOException {
        HttpURLConnection request = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        request.setConnectTimeout((int) TIMEOUT.toMillis());
        request.setReadTimeout((int) TIMEOUT.toMillis());
        request.setRequestProperty("Accept", "application/json");
        return request;
    }
}
