package dev.cairn.gateway.console;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.PageRequest;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The current console request: its user, space, language and address. Templates call it {@code cdi:page}. */
public class ConsoleRequest {
    private static final String KEY = "cairn.page-call";
    private static final String PAGE_SIZE = "25";
    private static final List<String> PREFERENCES = List.of("lang", "theme", "timezone");

    private final RoutingContext context;
    private final MultiMap query = MultiMap.caseInsensitiveMultiMap();
    private final MultiMap values = MultiMap.caseInsensitiveMultiMap();
    private ConsoleLanguage language;
    private Theme theme = Theme.AUTO;
    private ZoneId zone = ZoneId.of("UTC");
    private @Nullable Caller caller;
    private @Nullable Space space;

    private ConsoleRequest(RoutingContext context) {
        this.context = context;
        language = ConsoleLanguage.accepted(context.request().getHeader("Accept-Language"));
    }

    static ConsoleRequest begin(RoutingContext context) {
        ConsoleRequest call = new ConsoleRequest(context);
        context.put(KEY, call);
        return call;
    }

    /** Returns the console request, or empty if the request is for the API. */
    static Optional<ConsoleRequest> of(RoutingContext context) {
        return Optional.ofNullable(context.get(KEY));
    }

    @Singleton
    static class Producer {
        @Produces
        @RequestScoped
        @Named("page")
        ConsoleRequest current(CurrentVertxRequest request) {
            return of(request.getCurrent()).orElseThrow();
        }
    }

    public boolean isSignedIn() {
        return caller != null;
    }

    public Caller caller() {
        return Objects.requireNonNull(caller, "Only the sign-in and error pages are shown without a session");
    }

    /**
     * Returns the space that the URL or form names, or else the token's default space. This lets each browser tab show
     * a different space.
     */
    public Space space() {
        return space != null
                ? space
                : caller().defaultSpace().orElse(caller().spaces().get(0));
    }

    public String spaceName() {
        return space().name();
    }

    /** Returns a visibility that covers only the page's space. */
    public Visibility visibility() {
        return Visibility.of(space()).in(zone);
    }

    /** Switches to the space of a record that was found by id, so that the page offers the actions allowed there. */
    public void enter(long spaceId) {
        space = caller().visibility().space(spaceId);
    }

    public boolean canWrite() {
        return space().role().includes(SpaceRole.WRITER);
    }

    public boolean canAdminister() {
        return space().role().includes(SpaceRole.ADMIN);
    }

    public ConsoleLanguage language() {
        return language;
    }

    public Theme theme() {
        return theme;
    }

    /** The browser's time zone, in which pages show dates and forms take them. */
    public ZoneId zone() {
        return zone;
    }

    public HttpServerRequest request() {
        return context.request();
    }

    /** Returns a form or query value by name. */
    public @Nullable String value(String name) {
        return values.get(name);
    }

    public PageRequest paging() {
        return PageRequest.parse(value("cursor"), PAGE_SIZE);
    }

    /** Returns the address of the page that the user is on. It is always a local path, whatever a form sends. */
    public String here() {
        return isPost() ? withSpace(localPath(value("back"))) : localPath(address(path(), queryInSpace()));
    }

    /**
     * Builds a link to this page with one query value changed or removed. Changing a filter returns to the first page.
     */
    public String link(String name, @Nullable Object value) {
        MultiMap kept = queryInSpace().remove(name);
        if (!PREFERENCES.contains(name)) {
            kept.remove("cursor");
        }
        if (value != null) {
            kept.add(name, TemplateFunctions.plain(value));
        }
        return address(here().replaceFirst("\\?.*", ""), kept);
    }

    /** Returns the {@code space=} query parameter that every link carries. */
    public String inSpace() {
        return "space=" + UrlEncoding.escape(spaceName());
    }

    /**
     * Adds the page's space to an address that names none. It adds nothing during sign-in and sign-out, because the
     * next user may not have that space.
     */
    String withSpace(String address) {
        if (!isSignedIn() || path().startsWith("/sign-") || address.matches("[^#]*[?&]space=.*")) {
            return address;
        }
        String[] parts = address.split("(?=#)", 2);
        return parts[0] + (parts[0].contains("?") ? "&" : "?") + inSpace() + (parts.length > 1 ? parts[1] : "");
    }

    /**
     * Switches to the space that the request names. An unknown space is an error, so a form never writes to another.
     */
    void enterNamedSpace() {
        String named = value("space");
        if (named != null) {
            enter(caller().readable(named).id());
        }
    }

    /** Parses the query, and puts the normalised values where {@code @RestQuery} reads them. */
    void readQuery() {
        values.addAll(UrlEncoding.parse(Objects.requireNonNullElse(request().query(), "")));
        context.queryParams().setAll(values);
        query.addAll(values);
        PREFERENCES.forEach(query::remove);
    }

    /** Puts the form's values, together with the query's, where {@code @RestForm} reads them. */
    void addForm(MultiMap form) {
        form.names().forEach(values::remove);
        request().formAttributes().setAll(values.addAll(form));
    }

    /** Tells htmx which element the answer replaces. */
    void swap(String element, String scrolling) {
        context.response()
                .putHeader("HX-Retarget", element)
                .putHeader("HX-Reselect", element)
                .putHeader("HX-Reswap", "outerHTML " + scrolling)
                .putHeader("HX-Push-Url", "false");
    }

    void signIn(Caller who) {
        caller = who;
    }

    void prefer(ConsoleLanguage spoken, Theme shown, ZoneId local) {
        language = spoken;
        theme = shown;
        zone = local;
    }

    String path() {
        return Objects.requireNonNullElse(request().path(), "/");
    }

    boolean isPost() {
        return HttpMethod.POST.equals(request().method());
    }

    boolean isHtmx() {
        return request().getHeader("HX-Request") != null;
    }

    static String localPath(@Nullable String path) {
        return path != null && path.matches("/(?!/)[!-~&&[^\\\\]]*") ? path : "/";
    }

    static Optional<LocalDateTime> localTime(@Nullable String typed) {
        try {
            return Optional.ofNullable(typed)
                    .map(text -> LocalDateTime.parse(text.contains("T") ? text : text + "T00:00"));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private MultiMap queryInSpace() {
        MultiMap copy = MultiMap.caseInsensitiveMultiMap().addAll(query);
        return isSignedIn() ? copy.set("space", spaceName()) : copy;
    }

    private static String address(String path, MultiMap query) {
        return query.entries().stream()
                .map(field -> UrlEncoding.escape(field.getKey()) + "=" + UrlEncoding.escape(field.getValue()))
                .collect(Collectors.joining("&", query.isEmpty() ? path : path + "?", ""));
    }
}
