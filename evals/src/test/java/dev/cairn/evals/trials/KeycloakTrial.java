package dev.cairn.evals.trials;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Page;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.Connector;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sets Keycloak up step by step as the manual says, and signs in with the official MCP client and in the console. */
@BlackBox
class KeycloakTrial {
    private static final String REALM = "/admin/realms/team";

    @Test
    void connectorIsRefusedUntilKeycloakAddsTheAudienceAndIsThenAnAgent(Stack stack) throws Exception {
        try (Keycloak keycloak = new Keycloak()) {
            addRealm(keycloak.admin(), stack);
            letLoopbackRegisterClients(keycloak.admin());
            stack.use(Map.of(
                    "CAIRN_OIDC_ISSUER", keycloak.issuer("team"),
                    "CAIRN_OIDC_CLIENT_ID", "cairn",
                    "CAIRN_OIDC_CLIENT_SECRET", "a-secret-of-the-trial"));

            Connector refused = connect(stack, "/mcp");
            assertThat(refused.text("error")).contains("401");
            assertThat(stack.as("dana", refused.text("access_token")).get("/me").problem(401))
                    .contains("audience (aud) holds neither cairn nor " + stack.url() + "/mcp");

            addAudienceToNewClients(keycloak.admin());
            for (String path : List.of("/mcp", "/mcp/sse")) {
                Connector connector = connect(stack, path);
                assertThat(connector.text("status.token_kind")).isEqualTo("agent");
                User agent = stack.as("dana", connector.text("access_token"));
                assertThat(agent.get("/me").text("name")).isEqualTo("dana");
                agent.post("/tokens", Body.of("name", "mine", "kind", "person")).problem(403);
            }

            Page console = signIn(stack, stack.url() + "/oidc/login");
            console.waitForURL(stack.url() + "/");
            assertThat(console.content()).contains("dana").doesNotContain("dana-2");
        }
    }

    private static Connector connect(Stack stack, String path) throws IOException, InterruptedException {
        return Connector.signIn(stack, path, address -> signIn(stack, address).click("[name=accept]"));
    }

    private static Page signIn(Stack stack, String address) {
        // The console's own page would count a request to another server as a fault.
        Page page = Browser.visiting(stack, "en-GB").page().context().newPage();
        page.navigate(address);
        page.fill("#username", "dana");
        page.fill("#password", "trust-no-one");
        page.click("#kc-login");
        return page;
    }

    private static void addRealm(Rest admin, Stack stack) {
        ObjectNode dana = Body.of(
                "username",
                "dana",
                "enabled",
                true,
                "email",
                "dana@example.com",
                "firstName",
                "Dana",
                "lastName",
                "Scully",
                "credentials",
                List.of(Body.of("type", "password", "value", "trust-no-one")));
        ObjectNode cairn = Body.of(
                "clientId",
                "cairn",
                "secret",
                "a-secret-of-the-trial",
                "redirectUris",
                List.of(stack.url() + "/oidc/login"));
        admin.post("/admin/realms", Body.of("realm", "team", "enabled", true)).expect(201);
        admin.post(REALM + "/users", dana).expect(201);
        admin.post(REALM + "/clients", cairn).expect(201);
    }

    private static void letLoopbackRegisterClients(Rest admin) {
        ObjectNode policy = (ObjectNode)
                admin.get(REALM + "/components?name=Trusted%20Hosts").at("0");
        policy.withObjectProperty("config").putArray("trusted-hosts").add("127.0.0.1");
        admin.put(REALM + "/components/" + policy.path("id").asText(), policy).expect(204);
    }

    private static void addAudienceToNewClients(Rest admin) {
        ObjectNode mapper = Body.of(
                "name",
                "audience",
                "protocol",
                "openid-connect",
                "protocolMapper",
                "oidc-audience-mapper",
                "config",
                Map.of("included.client.audience", "cairn", "access.token.claim", "true"));
        admin.post(
                        REALM + "/client-scopes",
                        Body.of(
                                "id",
                                "cairn",
                                "name",
                                "cairn",
                                "protocol",
                                "openid-connect",
                                "protocolMappers",
                                List.of(mapper)))
                .expect(201);
        admin.put(REALM + "/default-default-client-scopes/cairn", Body.of()).expect(204);
    }
}
