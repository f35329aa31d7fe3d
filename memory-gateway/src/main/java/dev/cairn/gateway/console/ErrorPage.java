package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.service.Problem;
import dev.cairn.service.ProblemMapper;
import dev.cairn.service.Problems;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateException;
import io.quarkus.qute.TemplateInstance;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.NotAllowedException;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Renders an error page. A form sent by htmx gets only the message, which forms.js shows beside the invalid field. */
@Singleton
public class ErrorPage {
    static final String NO_SESSION = "session_ended";

    private static final Logger LOG = Logger.getLogger(ErrorPage.class);

    private final ConsoleRequest call;
    private final Redirects redirects;
    private final CurrentVertxRequest currentRequest;

    ErrorPage(ConsoleRequest call, Redirects redirects, CurrentVertxRequest currentRequest) {
        this.call = call;
        this.redirects = redirects;
        this.currentRequest = currentRequest;
    }

    @CheckedTemplate(basePath = "")
    static class Templates {
        static native TemplateInstance error(int status, String detail);

        static native TemplateInstance refusal(String code, String field, String detail);
    }

    static CairnException noSuchPage() {
        return CairnException.notFound("page_not_found", "There is no such page.");
    }

    /**
     * Turns a console request's failure into an error page. Failures of API requests arrive here too, since an
     * exception type can have only one mapper, and are passed to {@link ProblemMapper}.
     */
    @ServerExceptionMapper(priority = Priorities.USER - 1)
    public Uni<Response> map(Throwable failure, RoutingContext context) {
        if (ConsoleRequest.of(context).isEmpty()) {
            return Uni.createFrom().item(new ProblemMapper().toResponse(failure));
        }
        // A NotFoundException means "no such page" only if it has no cause. JAX-RS also throws one when a query value
        // cannot be converted, and its cause is then the error to show.
        boolean noRoute = (failure instanceof NotFoundException && failure.getCause() == null)
                || failure instanceof NotAllowedException;
        return Uni.createFrom()
                .item(() -> answer(context, noRoute ? noSuchPage() : failure))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }

    /** Sends the error page for a request that was refused before it reached JAX-RS. */
    void send(RoutingContext context, Throwable refusal) {
        if (!context.request().isEnded()) {
            // The body is read and dropped, because a client that is still sending would miss the answer.
            context.request().handler(ignored -> {}).resume();
        }
        var unused = context.vertx()
                .executeBlocking(() -> answer(context, refusal), false)
                .onSuccess(answer -> {
                    answer.getStringHeaders().forEach(context.response()::putHeader);
                    var sent = context.response()
                            .setStatusCode(answer.getStatus())
                            .end(Objects.toString(answer.getEntity(), ""));
                })
                .onFailure(context::fail);
    }

    @ActivateRequestContext
    Response answer(RoutingContext context, Throwable failure) {
        currentRequest.setCurrent(context, currentRequest.getOtherHttpContextObject());
        if (failure instanceof TemplateException broken && broken.getOrigin() != null) {
            LOG.errorf(
                    "The console could not draw %s, line %d",
                    broken.getOrigin().getTemplateId(), broken.getOrigin().getLine());
        }
        Problem problem = Problems.from(failure);
        if (problem.code().equals(NO_SESSION) && !call.isPost()) {
            return redirects.to(
                    SignInPage.PATH + (call.here().equals("/") ? "" : "?next=" + UrlEncoding.escape(call.here())));
        }
        // An internal error keeps its own message and gets no fixed text, because the message holds the id to look for
        // in the log.
        String detail = problem.code().equals("internal_error")
                ? MessageTranslator.in(call.language(), problem.detail())
                : TemplateFunctions.refusal(problem.code(), problem.detail());
        if (call.isHtmx()) {
            call.swap("#notice", "show:none");
        }
        context.response().setStatusCode(problem.status());
        TemplateInstance page = call.isHtmx()
                ? Templates.refusal(problem.code(), field(problem), detail)
                : Templates.error(problem.status(), detail);
        return Response.status(problem.status())
                .type("text/html; charset=utf-8")
                .entity(page.setLocale(call.language().label()).render())
                .build();
    }

    /** Reads the invalid field's name from the start of the error message. */
    private static String field(Problem problem) {
        return problem.detail().replaceFirst("^Each of ", "").replaceFirst("(?s)[^a-z_].*", "");
    }
}
