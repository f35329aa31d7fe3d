package dev.cairn.evals.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The document is fit for a generator. {@code AccessWalkIT} holds each route's real reply against it. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class OpenApiIT {
    @Test
    void everyOperationHasAnIdOfItsOwn(User ann) {
        assertThat(new ReplySchemas(ann).operations().values())
                .extracting(operation -> operation.path("operationId").asText())
                .as("An operation's id is the name of its method")
                .hasSizeGreaterThan(100)
                .allMatch(id -> id.matches("[a-z][A-Za-z]+"))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyOperationDescribesItsReplyAndItsProblem(User ann) {
        List<String> undescribed = new ArrayList<>();
        new ReplySchemas(ann).operations().forEach((route, operation) -> {
            List<Map.Entry<String, JsonNode>> replies = operation
                    .path("responses")
                    .propertyStream()
                    .filter(reply -> reply.getKey().matches("2..|default"))
                    .toList();
            if (replies.size() < 2
                    || !replies.stream()
                            .allMatch(reply -> reply.getKey().equals("204") || hasSchema(reply.getValue()))) {
                undescribed.add(route);
            }
        });

        assertThat(undescribed)
                .as("Return a record, or name one with @Produces and @APIResponseSchema")
                .isEmpty();
    }

    private static boolean hasSchema(JsonNode reply) {
        return !reply.path("content").isEmpty()
                && reply.path("content")
                        .valueStream()
                        .map(media -> media.path("schema"))
                        .noneMatch(schema ->
                                schema.isEmpty() || schema.path("$ref").asText().endsWith("/AnyJson"));
    }
}
