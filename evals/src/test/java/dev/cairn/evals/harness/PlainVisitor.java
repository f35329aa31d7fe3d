package dev.cairn.evals.harness;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Uses the console over plain HTTP. It keeps cookies, and follows no redirect. */
public final class PlainVisitor {
    private static final Pattern HIDDEN = Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)");

    private final Rest server;
    private final Map<String, String> cookies = new LinkedHashMap<>();

    /** Not signed in. */
    public PlainVisitor(Stack stack) {
        server = stack.anonymous().root();
    }

    /** Signed in by a one-time link. */
    public static PlainVisitor of(User user, Stack stack) {
        URI link = URI.create(user.post("/sign-in-links", Body.of()).expect(201).text("url"));
        PlainVisitor visitor = new PlainVisitor(stack);
        visitor.submit(visitor.get(link.getRawPath() + "?" + link.getRawQuery()), "/sign-in")
                .expect(303);
        return visitor;
    }

    public Reply get(String path) {
        return keepCookies(withCookies().get(path));
    }

    /** Posts the hidden fields of the page's first form with this action, and the names and values in {@code typed}. */
    public Reply submit(Reply page, String action, String... typed) {
        String form = Pattern.compile("(?s)<form .*?</form>")
                .matcher(page.body())
                .results()
                .map(found -> found.group())
                .filter(html -> html.contains("action=\"" + action + "\""))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Expected a form for " + action + ", but " + page));
        List<String> fields = new ArrayList<>();
        HIDDEN.matcher(form)
                .results()
                .forEach(hidden ->
                        fields.add(field(hidden.group(1), hidden.group(2).replace("&amp;", "&"))));
        for (int i = 0; i < typed.length; i += 2) {
            fields.add(field(typed[i], typed[i + 1]));
        }
        return keepCookies(withCookies()
                .header("Content-Type", "application/x-www-form-urlencoded")
                .post(action, String.join("&", fields)));
    }

    private Rest withCookies() {
        return server.header("Cookie", String.join("; ", cookies.values()));
    }

    private Reply keepCookies(Reply reply) {
        reply.headers()
                .allValues("Set-Cookie")
                .forEach(cookie -> cookies.put(cookie.replaceFirst("=.*", ""), cookie.replaceFirst(";.*", "")));
        return reply;
    }

    private static String field(String name, String value) {
        return name + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
    }
}
