package dev.cairn.gateway.identity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.identity.Tokens;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class AccountResource {
    private final RestCall call;
    private final Accounts accounts;

    AccountResource(RestCall call, Accounts accounts) {
        this.call = call;
        this.accounts = accounts;
    }

    public record UserRequest(@Nullable String name) {}

    public record TokenRequest(
            @Nullable String name, @Nullable String kind) {}

    @POST
    @Path("/users")
    @ResponseStatus(201)
    @Operation(summary = "Add a user, with a person's token (admin)")
    @APIResponseSchema(value = Accounts.NewUser.class, responseCode = "201")
    public JsonNode addUser(@Nullable UserRequest request) {
        call.caller().requireAdmin("add users");
        String name = Fields.required("name", RestCall.body(request).name());
        return call.once(request, () -> accounts.addUser(call.caller(), name));
    }

    @POST
    @Path("/tokens")
    @ResponseStatus(201)
    @Operation(summary = "Make yourself another token, a person's or an agent's")
    @APIResponseSchema(value = Accounts.Issued.class, responseCode = "201")
    public JsonNode addToken(@Nullable TokenRequest body) {
        TokenRequest request = RestCall.body(body);
        String name = Fields.required("name", Fields.name("name", request.name()));
        TokenKind kind =
                request.kind() == null ? TokenKind.AGENT : Labelled.parse(TokenKind.class, "kind", request.kind());
        return call.once(request, () -> accounts.addToken(call.caller(), name, kind));
    }

    @GET
    @Path("/tokens")
    @Operation(summary = "List your tokens")
    public Page<Tokens.Token> tokens() {
        return new Page<>(accounts.tokens(call.caller()), null);
    }

    @DELETE
    @Path("/tokens/{id}")
    @Operation(summary = "Revoke one of your tokens")
    public void revoke(String id) {
        accounts.revoke(call.caller(), Fields.id("token", id));
    }
}
