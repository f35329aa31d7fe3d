package dev.cairn.gateway.http;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/** Adds to the OpenAPI document what {@link RestCall} reads for every route, and leaves out the console and internal routes. */
@OpenApiFilter(OpenApiFilter.RunStage.BUILD)
public class OpenApiConventions implements OASFilter {
    @Override
    public void filterOpenAPI(OpenAPI document) {
        List.copyOf(document.getPaths().getPathItems().keySet()).stream()
                .filter(path -> !path.startsWith("/api/"))
                .forEach(document.getPaths()::removePathItem);
        document.getComponents().removeSchema("TemplateInstance");
        document.addSecurityRequirement(OASFactory.createSecurityRequirement().addScheme("token"));
        document.getPaths()
                .getPathItems()
                .forEach((path, item) ->
                        item.getOperations().forEach((method, operation) -> describe(path, method, operation)));
    }

    /** The scanner lists an enum's constants by their names, and JSON spells them in lower case. */
    @Override
    public Schema filterSchema(Schema schema) {
        return schema.getEnumeration() == null
                ? schema
                : schema.enumeration(schema.getEnumeration().stream()
                        .<Object>map(name -> name.toString().toLowerCase(Locale.ROOT))
                        .toList());
    }

    private static void describe(String path, PathItem.HttpMethod method, Operation operation) {
        String summary = Objects.toString(operation.getSummary(), "");
        add(operation, "space", Parameter.In.QUERY, "The space to read or write.");
        if (method != PathItem.HttpMethod.GET) {
            add(
                    operation,
                    "Idempotency-Key",
                    Parameter.In.HEADER,
                    "A repeat of a write under this key has no second effect.");
        }
        APIResponse ok = operation.getResponses().getAPIResponse("200");
        if (ok != null
                && ok.getContent() != null
                && ok.getContent().getMediaTypes().values().stream().anyMatch(OpenApiConventions::isJob)) {
            operation
                    .getResponses()
                    .addAPIResponse(
                            "202",
                            OASFactory.createAPIResponse()
                                    .description("Accepted")
                                    .content(ok.getContent()));
        }
        if (operation.getResponses().hasAPIResponse("202") || path.contains("/jobs/{id}")) {
            add(
                    operation,
                    "wait",
                    Parameter.In.QUERY,
                    "Seconds to wait for the job's end, at most 60. If it ends in time, 200.");
        }
        if (method == PathItem.HttpMethod.GET && summary.startsWith("List")) {
            add(operation, "cursor", Parameter.In.QUERY, "The next_cursor of the page before.");
            add(operation, "limit", Parameter.In.QUERY, "The page's size.");
        }
        operation
                .getResponses()
                .addAPIResponse(
                        "default",
                        OASFactory.createAPIResponse()
                                .description(
                                        "A problem document, with a stable code and a detail that says how to mend the request.")
                                .content(OASFactory.createContent()
                                        .addMediaType("application/problem+json", OASFactory.createMediaType())));
    }

    private static boolean isJob(MediaType reply) {
        return reply.getSchema() != null
                && "#/components/schemas/Job".equals(reply.getSchema().getRef());
    }

    private static void add(Operation operation, String name, Parameter.In place, String description) {
        if (operation.getParameters() == null
                || operation.getParameters().stream().noneMatch(known -> name.equals(known.getName()))) {
            operation.addParameter(OASFactory.createParameter()
                    .name(name)
                    .in(place)
                    .description(description)
                    .schema(OASFactory.createSchema().addType(Schema.SchemaType.STRING)));
        }
    }
}
