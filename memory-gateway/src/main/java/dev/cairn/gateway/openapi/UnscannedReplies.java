package dev.cairn.gateway.openapi;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.domain.erasure.ErasureReceipt;
import dev.cairn.domain.memories.RelatedMemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.search.Hit;
import dev.cairn.service.Problem;
import dev.cairn.store.archive.ConversationJobInput;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Shows the OpenAPI scanner the replies that no route's signature names. It is never instantiated. */
@Schema
record UnscannedReplies(
        Problem problem,
        Hit.OfTurn turnHit,
        Hit.OfMemory memoryHit,
        Remembered remembered,
        Archived archived,
        ErasureReceipt receipt) {

    /** The schema of a job's result, by the id of the operation that answers with the job. */
    static final Map<String, String> JOB_RESULTS = Map.of(
            "writeMemory", "Remembered",
            "addConversation", "Archived",
            "erase", "ErasureReceipt",
            "confirmErasure", "ErasureReceipt");

    record Remembered(
            @JsonUnwrapped WriteResult result,
            @JsonUnwrapped RelatedMemoryService.EndedAndRelated surroundings) {}

    record Archived(@JsonUnwrapped ConversationJobInput.Result result) {}
}
