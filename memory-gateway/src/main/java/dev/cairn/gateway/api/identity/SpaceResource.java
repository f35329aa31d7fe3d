package dev.cairn.gateway.api.identity;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.SpaceService;
import dev.cairn.domain.identity.SpaceView;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/spaces")
public class SpaceResource {
    private final ApiRequest call;
    private final SpaceService spaceService;

    SpaceResource(ApiRequest call, SpaceService spaceService) {
        this.call = call;
        this.spaceService = spaceService;
    }

    public record SpaceRequest(@NotBlank String name) {}

    public record MemberRequest(@Nullable String role) {}

    /**
     * The user's spaces. {@code waiting} lists the pending ones, which the user was added to and has not accepted yet.
     */
    public record SpaceList(
            List<SpaceView> items,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String nextCursor,

            List<SpaceService.WaitingSpace> waiting) {}

    @GET
    @Operation(summary = "List your spaces, with your role in each, and those that wait for you to accept them")
    public SpaceList listSpaces() {
        return new SpaceList(SpaceView.all(call.caller()), null, spaceService.waiting(call.caller()));
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Make a team space, and become its admin")
    @Idempotent
    public SpaceView createSpace(@NotNull @Valid SpaceRequest request) {

        return spaceService.create(call.caller(), request.name());
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Delete a team space and all that it holds (its admin)")
    public void removeSpace(String name) {
        spaceService.remove(call.caller(), name);
    }

    @POST
    @Path("/{name}/acceptance")
    @Operation(summary = "Take a space that you were added to into your reads and your agents' context")
    @Idempotent
    public SpaceView acceptSpace(String name) {
        return spaceService.accept(call.caller(), name);
    }

    @GET
    @Path("/{name}/members")
    @Operation(summary = "List a team space's members")
    public Page<SpaceService.MemberView> listMembers(String name) {
        return new Page<>(spaceService.members(call.caller(), name), null);
    }

    @PUT
    @Path("/{name}/members/{user}")
    @Operation(summary = "Add a member; with a role, also change a member's (the space's admin)")
    @Idempotent
    public SpaceService.MemberView setMemberRole(String name, String user, @NotNull @Valid MemberRequest request) {
        String role = request.role();
        return role == null
                ? spaceService.add(call.caller(), name, user, SpaceRole.WRITER)
                : spaceService.setRole(call.caller(), name, user, Labelled.parse(SpaceRole.class, "role", role));
    }

    @DELETE
    @Path("/{name}/members/{user}")
    @Operation(summary = "Remove a member (the space's admin), leave, or decline")
    public void removeMember(String name, String user) {
        spaceService.removeMember(call.caller(), name, user);
    }
}
