package dev.cairn.gateway.api.ownmodel;

import dev.cairn.domain.ownmodel.OwnModelService;
import dev.cairn.domain.ownmodel.OwnModelService.NextQuestion;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.http.RestCall;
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

/** Hands LLM prompts to a user's own machine. No route is idempotent, because a stored reply could contain a prompt. */
@Path("/api/v1/own-models")
public class OwnModelResource {
    private final RestCall call;
    private final OwnModelService ownModels;

    OwnModelResource(RestCall call, OwnModelService ownModels) {
        this.call = call;
        this.ownModels = ownModels;
    }

    /** How many calls a host may make in a day, by UTC. */
    public record DailyCap(@NotNull @Min(1) @Max(100_000) Integer dailyCalls) {}

    /** With {@code hurry}, conversations that are still active are distilled too. */
    public record WorkRequest(@Nullable Boolean hurry) {}

    /** The model's reply as it came. Without {@code text}, the host gave none, and the question is asked again later. */
    public record HostAnswer(@Nullable @Size(max = 200_000) String text) {}

    @PUT
    @Path("/{token}")
    @Operation(summary = "Let the holder of one of your tokens distil your conversations with its own model")
    public void turnOnOwnModel(String token, @NotNull @Valid DailyCap request) {
        ownModels.turnOn(call.caller(), Fields.id("token", token), request.dailyCalls());
    }

    @DELETE
    @Path("/{token}")
    @Operation(summary = "Stop a token from distilling")
    public void turnOffOwnModel(String token) {
        ownModels.turnOff(call.caller(), Fields.id("token", token));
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
        ownModels.answer(call.caller(), Fields.id("question", id), request.text());
    }
}
