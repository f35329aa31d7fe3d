package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.Fields;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request to the console: who asks, in which space, and with what values. */
public final class PageCall {
    private static final String PAGE_SIZE = "25";
    private static final List<String> PREFERENCES = List.of("lang", "theme", "timezone");

    private final HttpServerRequest request;
    private Language language;
    private Theme theme = Theme.AUTO;
    private ZoneId zone = ZoneId.of("UTC");
    private @Nullable Caller caller;
    private @Nullable Space space;
    private Form query = Form.EMPTY;
    private Form form = Form.EMPTY;
    private Map<String, Integer> redacted = Map.of();

    PageCall(HttpServerRequest request) {
        this.request = request;
        language = Language.accepted(request.getHeader("Accept-Language"));
    }

    public Caller caller() {
        if (caller == null) {
            throw CairnException.unauthenticated("sign_in_required", "Sign in first.");
        }
        return caller;
    }

    /** The space that the address or the form names, else the token's default. Tabs share nothing that decides it. */
    public Space space() {
        return space != null
                ? space
                : caller().defaultSpace().orElse(caller().spaces().get(0));
    }

    void noteRedacted(Map<String, Integer> counts) {
        redacted = counts;
    }

    /** How many secrets of each kind were taken out of the form. */
    Map<String, Integer> redacted() {
        return redacted;
    }

    public String spaceName() {
        return space().name();
    }

    /** The switcher's space alone. */
    public Visibility visibility() {
        return Visibility.of(space()).in(zone);
    }

    /** Moves to the space of a row that was found by its id, so that the page offers what the visitor may do there. */
    public void enter(long spaceId) {
        space = caller().visibility().space(spaceId);
    }

    public boolean canWrite() {
        return space().role().includes(SpaceRole.WRITER);
    }

    public boolean canAdminister() {
        return space().role().includes(SpaceRole.ADMIN);
    }

    /** The values of the path, the query and the posted form together. */
    public Form form() {
        return form;
    }

    /** The path's {@code :id}, as the id of a row of this kind. */
    public long id(String what) {
        return Fields.id(what, form.required("id"));
    }

    public PageRequest page() {
        return PageRequest.parse(form.text("cursor"), PAGE_SIZE);
    }

    /** To the page that the form was on. */
    public PageReply.Redirect back() {
        return PageReply.redirect(here());
    }

    public Language language() {
        return language;
    }

    public Theme theme() {
        return theme;
    }

    /** The browser's time zone, in which pages show dates and forms take them. */
    public ZoneId zone() {
        return zone;
    }

    /** A date or time field as the API takes it. Any other text is passed on, for the API to read or refuse. */
    public @Nullable String time(String name) {
        return localTime(name)
                .map(time -> time.atZone(zone).toInstant().toString())
                .orElse(form.text(name));
    }

    Optional<LocalDateTime> localTime(String name) {
        try {
            return Optional.ofNullable(form.text(name))
                    .map(text -> LocalDateTime.parse(text.contains("T") ? text : text + "T00:00"));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** The page in the address bar. It is always a path of this server, whatever a form claims. */
    String here() {
        if (isPost()) {
            return withSpace(localPath(form.text("back")));
        }
        return localPath(inSpace().behind(path()));
    }

    /** This page with one value changed, from the start of its list. */
    String link(String name, @Nullable Object value) {
        Form kept = PREFERENCES.contains(name) ? inSpace() : inSpace().with("cursor", null);
        return kept.with(name, value).behind(here().replaceFirst("\\?.*", ""));
    }

    /** The address with the page's space, unless it names one. The next visitor may not have this one's spaces. */
    String withSpace(String address) {
        if (!isSignedIn() || path().startsWith("/sign-") || address.matches("[^#]*[?&]space=.*")) {
            return address;
        }
        String[] parts = address.split("(?=#)", 2);
        return parts[0] + (parts[0].contains("?") ? "&" : "?") + spaceParameter() + (parts.length > 1 ? parts[1] : "");
    }

    String spaceParameter() {
        return "space=" + Form.escape(spaceName());
    }

    /** A space that is named must exist, so that a form never writes to another one than it showed. */
    void enterNamedSpace() {
        String named = form.text("space");
        if (named != null) {
            enter(caller().readable(named).id());
        }
    }

    private Form inSpace() {
        return isSignedIn() ? query.with("space", spaceName()) : query;
    }

    static String localPath(@Nullable String path) {
        return path != null && path.matches("/(?!/)[!-~&&[^\\\\]]*") ? path : "/";
    }

    public HttpServerRequest request() {
        return request;
    }

    String path() {
        return Objects.requireNonNullElse(request.path(), "/");
    }

    boolean isPost() {
        return HttpMethod.POST.equals(request.method());
    }

    boolean isHtmx() {
        return request.getHeader("HX-Request") != null;
    }

    boolean isSignedIn() {
        return caller != null;
    }

    void signIn(Caller who) {
        caller = who;
    }

    void prefer(Language spoken, Theme shown, ZoneId local) {
        zone = local;
        language = spoken;
        theme = shown;
    }

    void readQuery() {
        form = Form.parse(request.query());
        query = form;
        PREFERENCES.forEach(name -> query = query.with(name, null));
    }

    void add(Form values) {
        form = form.and(values);
    }
}
