package dev.cairn.models.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.models.llm.LlmFailure.Reason;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Sees each response before the client does, which would drop Retry-After and take an error sent as 200 for a reply. */
final class ResponseCheck implements ClientResponseFilter {
    @Override
    public void filter(ClientRequestContext request, ClientResponseContext response) throws IOException {
        String body = response.hasEntity()
                ? new String(response.getEntityStream().readAllBytes(), StandardCharsets.UTF_8)
                : "";
        String retryAfter = response.getHeaderString(HttpHeaders.RETRY_AFTER);
        if (response.getStatus() / 100 != 2) {
            throw LlmErrorParser.of(response.getStatus(), body, retryAfter);
        }
        ObjectNode reply = object(body);
        if (reply.hasNonNull("error")) {
            throw LlmErrorParser.of(reply.at("/error/code").asInt(response.getStatus()), body, retryAfter);
        }
        // The client insists on an id, which some compatible servers leave out.
        reply.put("id", reply.path("id").asText(""));
        response.setEntityStream(new ByteArrayInputStream(Json.MAPPER.writeValueAsBytes(reply)));
    }

    private static ObjectNode object(String body) {
        JsonNode parsed;
        try {
            parsed = Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            throw new LlmFailure(Reason.REPLY_UNUSABLE);
        }
        if (parsed instanceof ObjectNode object) {
            return object;
        }
        throw new LlmFailure(Reason.REPLY_UNUSABLE);
    }
}
