package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.PageRequest;
import dev.cairn.gateway.http.Fields;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One request to the console: who asks, in which space, and with what values. */
public final class Visit {
    private static final String PAGE_SIZE = "25";
    private static final List<String> PREFERENCES = List.of("lang", "theme");

    private final HttpServerRequest request;
    private Language language;
    private Theme theme = Theme.AUTO;
    private @Nullable Caller caller;
    private @Nullable Space space;
    private Form query = Form.EMPTY;
    private Form form = Form.EMPTY;

    Visit(HttpServerRequest request) {
        this.request = request;
        language = Language.accepted(request.getHeader("Accept-Language"));
    }

    public Caller caller() {
        if (caller == null) {
            throw CairnException.unauthenticated("sign_in_required", "Sign in first.");
        }
        return caller;
    }

    /** The space that the switcher shows. A form names the one that it was drawn in. */
    public Space space() {
        return space != null
                ? space
                : caller().defaultSpace().orElse(caller().spaces().get(0));
    }

    public String spaceName() {
        return space().name();
    }

    /** The switcher's space alone. */
    public Visibility visibility() {
        return Visibility.of(space());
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
    public Reply.Redirect back() {
        return Reply.redirect(here());
    }

    public Language language() {
        return language;
    }

    public Theme theme() {
        return theme;
    }

    /** The page in the address bar. It is always a path of this server, whatever a form claims. */
    String here() {
        if (isPost()) {
            return localPath(form.text("back"));
        }
        return localPath(inSpace().behind(path()));
    }

    /** This page with one value changed, from the start of its list. */
    String link(String name, @Nullable Object value) {
        Form kept = PREFERENCES.contains(name) ? inSpace() : inSpace().with("cursor", null);
        return kept.with(name, value).behind(here().replaceFirst("\\?.*", ""));
    }

    /** The query with the page's space, since another tab may change the one that the cookie keeps. */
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

    void prefer(Language spoken, Theme shown) {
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
