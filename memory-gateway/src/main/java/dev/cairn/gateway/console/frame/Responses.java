package dev.cairn.gateway.console.frame;

import dev.cairn.service.Problem;
import dev.cairn.service.Problems;
import io.quarkus.arc.All;
import io.quarkus.qute.RawString;
import io.quarkus.qute.TemplateException;
import io.vertx.core.http.HttpServerResponse;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends pages in the layout, redirects and errors, each as a plain browser or as htmx needs it. */
@Singleton
class Responses {
    private static final Logger LOG = Logger.getLogger(Responses.class);
    private static final String NOTICE = "notice";
    private static final String REDACTED = "redacted";
    private static final Duration NOTICE_LIFE = Duration.ofMinutes(1);

    /** Counts stop here, so that a long queue slows no page. */
    private static final long MANY = 100;

    private final List<ConsolePage> pages;
    private final BrowserSessions sessions;
    private final Cookies cookies;

    Responses(@All List<ConsolePage> pages, BrowserSessions sessions, Cookies cookies) {
        this.pages = pages;
        this.sessions = sessions;
        this.cookies = cookies;
    }

    record Entry(Section section, boolean current, String waiting) {}

    record Layout(
            RawString content,
            @Nullable Section section,
            List<Entry> navigation,
            @Nullable Notice notice,
            List<Theme> themes) {}

    record Notice(String text, @Nullable String space) {}

    record Trouble(int status, String code, String detail) {}

    void page(PageCall visit, PageReply.Screen screen) {
        Ui ui = new Ui(visit, sessions.csrfToken(visit.request()));
        Section section = Arrays.stream(Section.values())
                .filter(known -> Route.firstSegment(known.path()).equals(Route.firstSegment(visit.path())))
                .findFirst()
                .orElse(null);
        String html = Templates.render(
                "layout",
                new Layout(
                        new RawString(Templates.render(screen.template(), screen.model(), ui)),
                        section,
                        visit.isSignedIn() ? navigation(visit, section, screen.status() < 500) : List.of(),
                        visit.isHtmx() ? null : takeNotice(visit, ui).orElse(null),
                        List.of(Theme.values())),
                ui);
        if (visit.isHtmx() && visit.isPost()) {
            swap(visit, "main", "show:window:top");
        }
        send(visit, screen.status(), html);
    }

    void redirect(PageCall visit, PageReply.Redirect redirect) {
        if (redirect.notice() != null) {
            // The notice carries its own space, since another tab may be the first to load a page.
            String space = redirect.namesSpace() && visit.isSignedIn()
                    ? Long.toString(visit.space().id())
                    : "";
            cookies.write(visit.request(), NOTICE, space + "." + redirect.notice(), NOTICE_LIFE);
            if (!visit.redacted().isEmpty()) {
                String counts = visit.redacted().entrySet().stream()
                        .map(kind -> kind.getKey() + "-" + kind.getValue())
                        .collect(Collectors.joining("."));
                cookies.write(visit.request(), REDACTED, counts, NOTICE_LIFE);
            }
        }
        visit.request()
                .response()
                .putHeader(visit.isHtmx() ? "HX-Redirect" : "Location", visit.withSpace(redirect.path()));
        send(visit, visit.isHtmx() ? 200 : 303, "");
    }

    /** Under htmx only the notice changes, so a form keeps what was typed into it. */
    void failure(PageCall visit, Throwable failure) {
        if (failure instanceof TemplateException broken && broken.getOrigin() != null) {
            LOG.errorf(
                    "The console could not draw %s, line %d",
                    broken.getOrigin().getTemplateId(), broken.getOrigin().getLine());
        }
        Problem problem = Problems.from(failure);
        String detail = Messages.in(visit.language())
                .find("error_" + problem.code(), List.of())
                .orElse(problem.detail());
        Trouble trouble = new Trouble(problem.status(), problem.code(), detail);
        if (visit.isHtmx()) {
            swap(visit, "#notice", "show:none");
            send(visit, problem.status(), Templates.render("refusal", trouble, new Ui(visit, "")));
        } else {
            page(visit, new PageReply.Screen("error", trouble, problem.status()));
        }
    }

    private List<Entry> navigation(PageCall visit, @Nullable Section current, boolean counted) {
        return Arrays.stream(Section.values())
                .map(section -> new Entry(section, section == current, counted ? waiting(visit, section) : ""))
                .toList();
    }

    private String waiting(PageCall visit, Section section) {
        long count = pages.stream()
                .filter(page -> page.section() == section)
                .mapToLong(page -> page.waiting(visit))
                .sum();
        if (count >= MANY) {
            return (MANY - 1) + "+";
        }
        return count == 0 ? "" : Long.toString(count);
    }

    private Optional<Notice> takeNotice(PageCall visit, Ui ui) {
        Optional<String> notice = cookies.read(visit.request(), NOTICE);
        notice.ifPresent(shown -> cookies.clear(visit.request(), NOTICE));
        return notice.filter(text -> text.matches("\\d*\\.\\w+(\\.\\d{1,18})*"))
                .map(text -> List.of(text.split("\\.", -1)))
                .flatMap(parts -> ui.messages()
                        .find(
                                parts.get(1),
                                parts.stream().skip(2).map(Long::valueOf).toList())
                        .map(text -> new Notice(text + takeRedacted(visit, ui), spaceName(visit, parts.get(0)))));
    }

    private String takeRedacted(PageCall visit, Ui ui) {
        Optional<String> counts = cookies.read(visit.request(), REDACTED);
        counts.ifPresent(shown -> cookies.clear(visit.request(), REDACTED));
        return counts.map(text -> text.replace(".", ", ").replaceAll("-(\\d+)", " ($1)"))
                .map(kinds -> " " + ui.messages().get("redacted_kinds", List.of(kinds)))
                .orElse("");
    }

    private static @Nullable String spaceName(PageCall visit, String id) {
        return !visit.isSignedIn()
                ? null
                : visit.caller().spaces().stream()
                        .filter(space -> Long.toString(space.id()).equals(id))
                        .map(space -> space.name())
                        .findFirst()
                        .orElse(null);
    }

    private static void swap(PageCall visit, String element, String scrolling) {
        visit.request()
                .response()
                .putHeader("HX-Retarget", element)
                .putHeader("HX-Reselect", element)
                .putHeader("HX-Reswap", "outerHTML " + scrolling)
                .putHeader("HX-Push-Url", "false");
    }

    private static void send(PageCall visit, int status, String html) {
        HttpServerResponse response = visit.request().response();
        if (!response.closed()) {
            var unused = response.setStatusCode(status)
                    .putHeader("Content-Type", "text/html; charset=utf-8")
                    .putHeader("Cache-Control", "no-store")
                    .end(html);
        }
    }
}
