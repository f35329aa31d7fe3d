package dev.cairn.evals.malformed;

import dev.cairn.evals.harness.Rest;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The console's links and forms in one space, one of each kind, found by following them from the first page. */
final class ConsoleMap {
    private static final Pattern LINK = Pattern.compile("<a [^>]*href=\"(/[^\"#]*)");
    private static final Pattern FORM = Pattern.compile("(?s)<form ([^>]*)>(.*?)</form>");
    private static final Pattern ACTION = Pattern.compile("action=\"(/[^\"]*)");
    private static final Pattern CONTROL = Pattern.compile(
            "<(?:input|select|textarea|button)([^>]* name=\"([^\"]+)\"[^>]*)>(?:\\s*<option value=\"([^\"]*))?");
    private static final Pattern VALUE = Pattern.compile(" value=\"([^\"]+)");

    private final Map<String, Request> requests = new LinkedHashMap<>();
    private final Queue<Request> unvisited = new ArrayDeque<>();
    private final Map<String, String> typed;

    /** The fields' values are percent-encoded. */
    record Request(boolean post, String path, Map<String, String> fields) {
        Request with(String field, String value) {
            Map<String, String> changed = new LinkedHashMap<>(fields);
            changed.put(field, value);
            return new Request(post, path, changed);
        }

        Request at(String other) {
            return new Request(post, other, fields);
        }

        String query() {
            return fields.entrySet().stream().map(Object::toString).collect(Collectors.joining("&"));
        }

        String route() {
            return (post ? "POST " : "GET ") + path.replaceAll("/[^/]*\\d[^/]*", "/{id}");
        }
    }

    /** {@code typed} is what a person would put into the empty fields, by name. */
    ConsoleMap(Rest browser, String space, Map<String, String> typed) {
        this.typed = typed;
        add(new Request(false, "/", Map.of("space", space)));
        for (Request page = unvisited.poll(); page != null; page = unvisited.poll()) {
            String html = browser.get(page.path() + "?" + page.query()).body().replace("&amp;", "&");
            LINK.matcher(html).results().forEach(link -> link(link.group(1), space));
            FORM.matcher(html).results().forEach(this::form);
        }
    }

    List<Request> requests() {
        return new ArrayList<>(requests.values());
    }

    private void link(String address, String space) {
        String[] parts = address.split("[?&]", -1);
        Map<String, String> fields = new LinkedHashMap<>();
        Stream.of(parts).skip(1).map(part -> part.split("=", 2)).forEach(pair -> fields.put(pair[0], pair[1]));
        fields.keySet().removeAll(List.of("lang", "theme"));
        fields.put("space", space);
        add(new Request(false, parts[0], fields));
    }

    private void form(MatchResult form) {
        Map<String, String> fields = new LinkedHashMap<>();
        CONTROL.matcher(form.group(2)).results().forEach(control -> {
            String value = VALUE.matcher(control.group(1))
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse(control.group(3) != null ? control.group(3) : typed.getOrDefault(control.group(2), ""));
            fields.putIfAbsent(control.group(2), URLEncoder.encode(value, StandardCharsets.UTF_8));
        });
        ACTION.matcher(form.group())
                .results()
                .forEach(action -> add(new Request(form.group(1).contains("\"post\""), action.group(1), fields)));
    }

    private void add(Request request) {
        if (requests.putIfAbsent(request.route() + request.fields().keySet(), request) == null && !request.post()) {
            unvisited.add(request);
        }
    }
}
