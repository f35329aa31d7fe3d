package dev.cairn.gateway.console;

import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Serves the console's static files. Each address includes a hash of the content, so browsers can cache them forever.
 */
final class Assets {
    private static final Map<String, String> TYPES =
            Map.of("css", "text/css; charset=utf-8", "js", "text/javascript; charset=utf-8", "svg", "image/svg+xml");
    private static final Map<String, Asset> FILES = Stream.of(
                    "console.css",
                    "console.js",
                    "forms.css",
                    "forms.js",
                    "icon.svg",
                    "keys.css",
                    "keys.js",
                    "project.css",
                    "htmx.js")
            .collect(Collectors.toMap(name -> "/assets/" + name, Asset::named));

    private record Asset(String text, String type) {
        static Asset named(String name) {
            return new Asset(
                    read(name.equals("htmx.js") ? htmx() : "console/assets/" + name),
                    Objects.requireNonNull(TYPES.get(name.substring(name.indexOf('.') + 1))));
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
