package dev.cairn.gateway.openapi;

import com.fasterxml.jackson.databind.JavaType;
import dev.cairn.core.json.Json;
import dev.cairn.domain.jobs.JobView;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import io.smallrye.mutiny.unchecked.Unchecked;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.jboss.jandex.IndexView;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

/** Completes the replies in the OpenAPI document, so that a generator can make exact types of them. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD, priority = 2)
public class ReplySchemaFilter implements OASFilter {
    private final IndexView index;

    public ReplySchemaFilter(IndexView index) {
        this.index = index;
    }

    @Override
    public void filterOpenAPI(OpenAPI document) {
        SchemaGraph graph = new SchemaGraph(document);
        describeReplies(graph);
        document.getComponents().addSchema("Hit", hit(graph.named("OfTurn"), graph.named("OfMemory")));
        graph.operations().forEach(ReplySchemaFilter::complete);

        Set<String> unused = new HashSet<>(document.getComponents().getSchemas().keySet());
        unused.removeAll(graph.usedByRequests());
        unused.removeAll(graph.usedByReplies());
        unused.forEach(document.getComponents()::removeSchema);
    }

    private void describeReplies(SchemaGraph graph) {
        RequiredFieldMarker fields = new RequiredFieldMarker(graph);
        Map<String, List<Operation>> operations =
                graph.operations().collect(Collectors.groupingBy(Operation::getOperationId));
        Stream.of(JobView.class, UnscannedReplies.class)
                .forEach(root -> fields.mark(type(root), SchemaGraph.reference(root.getSimpleName())));
        routes().forEach(route -> operations
                .getOrDefault(route.getName(), List.of())
                .forEach(operation -> {
                    SchemaGraph.replies(operation).forEach(schema -> fields.mark(replyType(route), schema));
                    setStatus(operation.getResponses(), route.getAnnotation(ResponseStatus.class));
                }));
    }

    /**
     * Moves a route's reply from status 200 to the status in its {@code @ResponseStatus}, which the OpenAPI scanner
     * does not read.
     */
    private static void setStatus(APIResponses replies, @Nullable ResponseStatus status) {
        if (status != null) {
            replies.addAPIResponse(Integer.toString(status.value()), replies.getAPIResponse("200"));
            replies.removeAPIResponse("200");
        }
    }

    private Stream<Method> routes() {
        ClassLoader loader = getClass().getClassLoader();
        return index.getAnnotations(org.eclipse.microprofile.openapi.annotations.Operation.class).stream()
                .map(annotation ->
                        annotation.target().asMethod().declaringClass().name().toString())
                .distinct()
                .flatMap(Unchecked.function(
                        name -> Arrays.stream(loader.loadClass(name).getMethods())))
                .filter(method ->
                        method.isAnnotationPresent(org.eclipse.microprofile.openapi.annotations.Operation.class));
    }

    private static JavaType replyType(Method route) {
        APIResponseSchema named = route.getAnnotation(APIResponseSchema.class);
        return type(named == null ? route.getGenericReturnType() : named.value());
    }

    private static JavaType type(Type type) {
        return Json.MAPPER.constructType(type);
    }

    /** Merges the schemas of the two kinds of search hit, because few code generators handle a union well. */
    private static Schema hit(Schema turn, Schema memory) {
        Schema hit = OASFactory.createSchema()
                .addType(Schema.SchemaType.OBJECT)
                .description("A memory or a passage of a turn. Each has only the fields of its type.")
                .addProperty("type", text().enumeration(List.of("memory", "turn")))
                .addRequired("type");
        Stream.of(turn, memory).forEach(kind -> kind.getProperties().forEach(hit::addProperty));
        turn.getRequired().stream().filter(memory.getRequired()::contains).forEach(hit::addRequired);
        return hit;
    }

    private static void complete(Operation operation) {
        APIResponses replies = operation.getResponses();
        APIResponse created = replies.getAPIResponse("201");
        if (created != null && created.getContent() == null) {
            // The scanner says 201 for a POST that returns nothing.
            replies.removeAPIResponse("201");
            replies.addAPIResponse("204", OASFactory.createAPIResponse().description("No Content"));
        }
        if (answersWith(replies, "200", "Job") || answersWith(replies, "202", "JobView")) {
            Content job = content("application/json", job(operation));
            replies.addAPIResponse(
                    "200",
                    OASFactory.createAPIResponse()
                            .description("The job has ended")
                            .content(job));
            replies.addAPIResponse(
                    "202",
                    OASFactory.createAPIResponse().description("Accepted").content(job));
        }
        // A response that is not JSON is streamed text.
        replies.getAPIResponses().values().stream()
                .flatMap(reply -> Stream.ofNullable(reply.getContent()))
                .flatMap(content -> content.getMediaTypes().entrySet().stream())
                .filter(media -> !media.getKey().contains("application/json"))
                .forEach(media -> media.getValue().setSchema(text()));
        replies.addAPIResponse(
                "default",
                OASFactory.createAPIResponse()
                        .description(
                                "A problem document, with a stable code and a detail that says how to mend the request."));
        replies.getAPIResponses().forEach((status, reply) -> {
            if (!status.startsWith("2")) {
                reply.setContent(content("application/problem+json", SchemaGraph.reference("Problem")));
            }
        });
    }

    private static boolean answersWith(APIResponses replies, String status, String schemaName) {
        return Stream.ofNullable(replies.getAPIResponse(status))
                .flatMap(reply -> SchemaGraph.schemas(reply.getContent()))
                .anyMatch(schema ->
                        schema.getRef() != null && SchemaGraph.name(schema).equals(schemaName));
    }

    private static Schema job(Operation operation) {
        String result = UnscannedReplies.JOB_RESULTS.get(operation.getOperationId());
        Schema job = SchemaGraph.reference("JobView");
        return result == null
                ? job
                : OASFactory.createSchema()
                        .addAllOf(job)
                        .addAllOf(OASFactory.createSchema()
                                .addType(Schema.SchemaType.OBJECT)
                                .addProperty("result", SchemaGraph.orNull(SchemaGraph.reference(result))));
    }

    private static Content content(String mediaType, Schema schema) {
        return OASFactory.createContent()
                .addMediaType(mediaType, OASFactory.createMediaType().schema(schema));
    }

    private static Schema text() {
        return OASFactory.createSchema().addType(Schema.SchemaType.STRING);
    }
}
