package dev.cairn.gateway.api.ownmodel;

import dev.cairn.domain.ownmodel.OwnModelService;
import dev.cairn.domain.ownmodel.OwnModelService.NextQuestion;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.http.ApiRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/**
 * REST routes through which a user's own machine fetches Cairn's LLM prompts (called questions), runs them on its own
 * model, and returns the answers. No route stores its reply under an idempotency key, because the reply could contain a
 * prompt.
 */
@Path("/api/v1/own-models")
public class OwnModelResource {
    private final ApiRequest call;
    private final OwnModelService ownModels;

    OwnModelResource(ApiRequest call, OwnModelService ownModels) {
        this.call = call;
        this.ownModels = ownModels;
    }

    /** The most LLM calls that the user's machine may be asked to make in one UTC day. */
    public record DailyCap(@NotNull @Min(1) @Max(100_000) Integer dailyCalls) {}

    /**
     * A request for the next prompt. With {@code hurry}, Cairn also offers prompts for conversations that are still
     * active, without waiting for them to go quiet.
     */
    public record WorkRequest(@Nullable Boolean hurry) {}

    /**
     * The model's unedited reply. A null {@code text} means that the model gave none, and the prompt is offered again
     * later.
     */
    public record HostAnswer(@Nullable @Size(max = 200_000) String text) {}

    @PUT
    @Path("/{token}")
    @Operation(summary = "Let the holder of one of your tokens distil your conversations with its own model")
    public void turnOnOwnModel(String token, @NotNull @Valid DailyCap request) {
        ownModels.turnOn(call.caller(), FieldChecks.id("token", token), request.dailyCalls());
    }

    @DELETE
    @Path("/{token}")
    @Operation(summary = "Stop a token from distilling")
    public void turnOffOwnModel(String token) {
        ownModels.turnOff(call.caller(), FieldChecks.id("token", token));
    }

    @POST
    @Path("/questions")
    @Operation(summary = "Take the next prompt for this token's model, or learn when to ask again")
    public NextQuestion nextOwnModelQuestion(@NotNull @Valid WorkRequest request) {
        return ownModels.next(call.caller(), Boolean.TRUE.equals(request.hurry()));
    }

    @POST
    @Path("/questions/{id}/answer")
    @Operation(summary = "Hand in the model's reply to a prompt")
    public void answerOwnModelQuestion(String id, @NotNull @Valid HostAnswer request) {
        ownModels.answer(call.caller(), FieldChecks.id("question", id), request.text());
    }
}
