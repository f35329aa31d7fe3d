package dev.cairn.gateway.openapi;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;

/** Adds the parameters that all routes share, such as {@code space} and {@code wait}, to the OpenAPI document. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD, priority = 1)
public class OpenApiConventions implements OASFilter {
    @Override
    public void filterOpenAPI(OpenAPI document) {
        document.addSecurityRequirement(OASFactory.createSecurityRequirement().addScheme("token"));
        document.getPaths()
                .getPathItems()
                .forEach((path, item) ->
                        item.getOperations().forEach((method, operation) -> describe(path, method, operation)));
    }

    /**
     * Puts enum values in lower case, as Cairn's JSON spells them. The OpenAPI scanner lists them by their Java names.
     */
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
        if (operation.getResponses().getAPIResponses().keySet().containsAll(List.of("200", "202"))
                || path.contains("/jobs/{id}")) {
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
