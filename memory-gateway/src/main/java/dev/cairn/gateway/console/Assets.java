package dev.cairn.gateway.console;

import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

/**
 * Serves the console's static files. Each address includes a hash of the content, so browsers can cache them forever.
 */
final class Assets {
    private static final String SCRIPT = "text/javascript; charset=utf-8";
    private static final Map<String, Asset> FILES = Map.of(
            "/assets/console.css",
            Asset.of("console/assets/console.css", "text/css; charset=utf-8"),
            "/assets/console.js",
            Asset.of("console/assets/console.js", SCRIPT),
            "/assets/forms.css",
            Asset.of("console/assets/forms.css", "text/css; charset=utf-8"),
            "/assets/forms.js",
            Asset.of("console/assets/forms.js", SCRIPT),
            "/assets/icon.svg",
            Asset.of("console/assets/icon.svg", "image/svg+xml"),
            "/assets/htmx.js",
            Asset.of(htmx(), SCRIPT));

    private record Asset(String text, String type) {
        static Asset of(String resource, String type) {
            return new Asset(read(resource), type);
        }
    }

    private Assets() {}

    static String address(String name) {
        String path = "/assets/" + name;
        return path + "?v="
                + Integer.toHexString(
                        Objects.requireNonNull(FILES.get(path)).text().hashCode());
    }

    /** Serves the requested file, or returns false if the request is not for one of these files. */
    static boolean serve(HttpServerRequest request) {
        Asset asset = FILES.get(Objects.requireNonNullElse(request.path(), ""));
        if (asset != null) {
            var unused = request.response()
                    .putHeader("Content-Type", asset.type())
                    .putHeader("Cache-Control", "public, max-age=31536000, immutable")
                    .end(asset.text());
        }
        return asset != null;
    }

    private static String htmx() {
        String version = read("META-INF/maven/org.webjars.npm/htmx.org/pom.properties")
                .lines()
                .filter(line -> line.startsWith("version="))
                .map(line -> line.substring("version=".length()).strip())
                .findFirst()
                .orElseThrow();
        return "META-INF/resources/webjars/htmx.org/" + version + "/dist/htmx.min.js";
    }

    private static String read(String resource) {
        try (InputStream file = Assets.class.getResourceAsStream("/" + resource)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
