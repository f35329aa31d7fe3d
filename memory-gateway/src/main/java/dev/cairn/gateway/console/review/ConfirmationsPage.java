package dev.cairn.gateway.console.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.status.OverviewService;
import dev.cairn.domain.workingmemory.ConfirmationService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists the decisions that agents have left for a person, and takes the answers. */
@Path("/review/confirmations")
@RolesAllowed(Roles.PERSON)
public class ConfirmationsPage extends ConsolePage {
    private final ConfirmationService confirmations;
    private final OverviewService overview;

    ConfirmationsPage(ConfirmationService confirmations, OverviewService overview) {
        this.confirmations = confirmations;
        this.overview = overview;
    }

    @CheckedTemplate(basePath = "review")
    static class Templates {
        static native TemplateInstance confirmations(OverviewService.PendingDecisions count, Page<Parked> page);
    }

    /**
     * A decision that an agent has left for a person. {@code understood} is the agent's own description of what it
     * understood, as pairs of a field's name and value.
     */
    public record Parked(ConfirmationService.ConfirmationView question, List<Map.Entry<String, String>> understood) {}

    public record Decided(
            @RestForm @NotBlank String decision,
            @RestForm @Nullable String reply) {}

    @GET
    public TemplateInstance list(@RestQuery @Nullable String status) {
        var list = confirmations.list(call.visibility(), null, status, call.paging());
        List<Parked> parked =
                list.items().stream().map(ConfirmationsPage::parked).toList();
        return Templates.confirmations(overview.waiting(call.visibility()), new Page<>(parked, list.nextCursor()));
    }

    @POST
    @Path("{id}")
    public Response answer(@RestPath String id, @Valid @BeanParam Decided form) {
        String reply = form.decision().equals("modify") ? FieldChecks.required("reply", form.reply()) : form.reply();
        confirmations.resolve(call.caller(), id, form.decision(), reply);
        return redirects.back("review_answered");
    }

    private static Parked parked(ConfirmationService.ConfirmationView question) {
        return new Parked(
                question,
                Stream.ofNullable(question.restatement())
                        .flatMap(JsonNode::propertyStream)
                        .map(field -> Map.entry(
                                field.getKey(),
                                field.getValue().isValueNode()
                                        ? field.getValue().asText()
                                        : field.getValue().toString()))
                        .toList());
    }
}
