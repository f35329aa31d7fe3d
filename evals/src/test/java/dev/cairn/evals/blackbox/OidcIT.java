package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Connector;
import dev.cairn.evals.harness.OpenIdProvider;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Last of all, so that its settings cost one restart and not two. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(Integer.MAX_VALUE)
class OidcIT {
    private static final String METADATA = "/.well-known/oauth-protected-resource";

    private static OpenIdProvider provider;

    @BeforeAll
    static void start(Stack stack) throws IOException, GeneralSecurityException {
        provider = new OpenIdProvider();
        provider.setDown(true);
        Map<String, String> settings = new HashMap<>(provider.settings());
        settings.put("CAIRN_OIDC_REQUIRED_CLAIM", "groups=cairn");
        settings.put("CAIRN_OIDC_SCOPES", "profile,memory");
        settings.put("CAIRN_OIDC_PERSON_CLIENTS", "intranet");
        stack.use(settings);
        stack.admin().mcp().call("memory_status");
        stack.anonymous().root().get(METADATA).expect(200);
        assertThat(provider.requests())
                .as("calls to the provider before anybody signs in")
                .isZero();
        assertThat(holder(stack, account("early")).get("/me").problem(503)).contains("CAIRN_OIDC_ISSUER");
        assertThat(stack.anonymous().root().get("/oidc/login").problem(503)).contains("CAIRN_OIDC_ISSUER");
        provider.setDown(false);
    }

    @AfterAll
    static void stop() {
        provider.close();
    }

    @Test
    void accessTokenSignsItsSubjectInOverRestAndMcp(Stack stack) {
        ObjectNode dana = account("Dana Scully");
        holder(stack, dana).remember("global", "My desk is on the third floor.");

        User renamed = holder(stack, dana.put("preferred_username", "someone-else"));

        assertThat(renamed.get("/me").text("name")).startsWith("dana-scully");
        assertThat(renamed.mcp()
                        .call("memory_search", "query", "desk floor")
                        .json()
                        .toString())
                .contains("third floor");
        assertThat(renamed.agent().found("global", "desk floor")).hasSize(1);
    }

    @Test
    void challengeLeadsToMetadataThatNamesTheProvider(Stack stack) {
        Rest visitor = stack.anonymous().root();

        assertThat(visitor.post("/mcp?tools=core", Body.of()).expect(401).header("WWW-Authenticate"))
                .isEqualTo("Bearer resource_metadata=\"" + stack.url() + METADATA + "/mcp\", scope=\"profile memory\"");
        assertThat(stack.as("eve", "stale").root().get("/mcp/sse").expect(401).header("WWW-Authenticate"))
                .contains(METADATA + "/mcp/sse\"", "error=\"invalid_token\"");
        for (String path : List.of("", "/mcp", "/mcp/sse")) {
            Reply metadata = visitor.get(METADATA + path).expect(200);
            assertThat(metadata.text("resource")).isEqualTo(stack.url() + path);
            assertThat(metadata.text("authorization_servers.0")).isEqualTo(provider.issuer());
        }
        visitor.header("Host", "example.com").get(METADATA).problem(403);
    }

    @Test
    void officialClientSignsInAndIsAnAgentOverRestToo(Stack stack) throws IOException, InterruptedException {
        ObjectNode walter = account("walter");
        provider.signIn(walter);

        Connector connector =
                Connector.signIn(stack, "/mcp?tools=all", page -> browse(URI.create(page), new CookieManager()));

        assertThat(connector.text("status.token_kind")).isEqualTo("agent");
        User agent = stack.as("walter", connector.text("access_token"));
        agent.post("/tokens", Body.of("name", "mine", "kind", "person")).problem(403);
        agent.post("/sign-in-links", Body.of()).problem(403);
        assertThat(holder(stack, walter).get("/me").text("name"))
                .isEqualTo(agent.get("/me").text("name"));
    }

    @Test
    void onlyTokensOfCairnsOwnAndNamedClientsAreAPersonsAndOnlyOverRest(Stack stack) {
        for (ObjectNode claims :
                List.of(Body.of(), Body.of("azp", OpenIdProvider.CLIENT), Body.of("azp", "intranet"))) {
            User user = holder(stack, account("john").setAll(claims));
            assertThat(user.get("/status").text("token_kind")).isEqualTo("person");
            assertThat(user.mcp().call("memory_status").text("token_kind")).isEqualTo("agent");
        }
        for (ObjectNode claims : List.of(
                Body.of("azp", "connector"),
                Body.of("cid", "connector"),
                Body.of("aud", stack.url() + "/"),
                Body.of("aud", List.of(OpenIdProvider.CLIENT, stack.url() + "/mcp"), "azp", OpenIdProvider.CLIENT))) {
            assertThat(holder(stack, account("john").setAll(claims))
                            .get("/status")
                            .text("token_kind"))
                    .isEqualTo("agent");
        }
    }

    @Test
    void revokedClientStaysOutUntilItsUserSignsInAgain(Stack stack) {
        long now = Instant.now().getEpochSecond();
        ObjectNode monica = account("monica");
        ObjectNode connector = monica.deepCopy().put("azp", "connector").put("auth_time", now - 60);
        holder(stack, connector).get("/me").expect(200);
        Reply tokens = holder(stack, monica).get("/tokens");
        assertThat(tokens.each("items", "name")).containsExactly("oidc-connector", "oidc");

        holder(stack, monica).delete("/tokens/" + tokens.text("items.0.id"));

        assertThat(holder(stack, connector).get("/me").problem(401)).contains("revoked");
        holder(stack, connector.put("auth_time", now + 600)).get("/me").expect(200);
    }

    @Test
    void refusalNamesTheMissingAudience(Stack stack) {
        for (ObjectNode flaw : List.of(
                Body.of("aud", "account"), Body.of().putNull("aud"), Body.of("aud", "http://127.0.0.1:1/mcp"))) {
            User eve = holder(stack, account("eve").setAll(flaw));
            assertThat(eve.root()
                            .header("Host", "127.0.0.1:1")
                            .post("/mcp", Body.of())
                            .problem(401))
                    .contains("audience (aud) holds neither cairn nor " + stack.url() + "/mcp");
        }
        assertThat(stack.logs()).contains("audience (aud) holds neither");
    }

    @Test
    void refusalNamesTheMissingClaimTheIssuerOrTheExpiry(Stack stack) {
        Map.of(
                        account("eve").<ObjectNode>without("groups"), "CAIRN_OIDC_REQUIRED_CLAIM",
                        account("eve").put("groups", "staff"), "CAIRN_OIDC_REQUIRED_CLAIM",
                        account("eve").<ObjectNode>setAll(Body.of("groups", List.of("staff"))),
                                "CAIRN_OIDC_REQUIRED_CLAIM",
                        account("eve").put("iss", "https://example.com"), "issuer (iss)",
                        account("eve").put("exp", Instant.now().getEpochSecond() - 30), "has expired.")
                .forEach((claims, cause) -> assertThat(
                                holder(stack, claims).get("/me").problem(401))
                        .contains(cause));
    }

    @Test
    void nameAtTheProviderNeverLeadsToAnExistingUser(Stack stack) {
        Reply me = holder(stack, account("admin")).get("/me");

        assertThat(me.text("name")).startsWith("admin-");
        assertThat(me.text("admin")).isEqualTo("false");
    }

    @Test
    void tokenThatIsNotMeantForCairnIsRefused(Stack stack) throws IOException, GeneralSecurityException {
        List<String> unfit = new ArrayList<>();
        for (ObjectNode flaw : List.of(
                Body.of("aud", "another-app"),
                Body.of("iss", "https://example.com"),
                Body.of("exp", Instant.now().getEpochSecond() - 30),
                Body.of("groups", List.of("staff")))) {
            unfit.add(provider.token(account("eve").setAll(flaw)));
        }
        try (OpenIdProvider forger = new OpenIdProvider()) {
            unfit.add(forger.token(account("eve").put("iss", provider.issuer())));
        }
        unfit.add("eyJhbGciOiJub25lIn0." + provider.token(account("eve")).split("\\.", -1)[1] + ".");

        unfit.forEach(token -> stack.as("eve", token).get("/me").problem(401));

        assertThat(stack.logs()).doesNotContain(unfit);
    }

    @Test
    void browserSignsInThroughTheCodeFlowAndKeepsOnlyCairnsSession(Stack stack)
            throws IOException, InterruptedException {
        ObjectNode fox = account("fox");
        provider.signIn(fox);
        CookieManager cookies = new CookieManager();

        HttpResponse<String> home = browse(stack.url().resolve("/oidc/login"), cookies);

        assertThat(home.uri().getPath()).isEqualTo("/");
        assertThat(home.body()).contains(holder(stack, fox).get("/me").text("name"));
        assertThat(cookies.getCookieStore().getCookies())
                .extracting(HttpCookie::getName)
                .noneMatch(name -> name.startsWith("q_"));

        provider.signIn(account("outsider").without("groups"));
        assertThat(browse(stack.url().resolve("/oidc/login"), new CookieManager())
                        .statusCode())
                .isEqualTo(401);
    }

    private static HttpResponse<String> browse(URI page, CookieManager cookies)
            throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(cookies)
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build()
                .send(HttpRequest.newBuilder(page).build(), HttpResponse.BodyHandlers.ofString());
    }

    private static ObjectNode account(String name) {
        return Body.of("sub", UUID.randomUUID(), "preferred_username", name, "groups", List.of("staff", "cairn"));
    }

    private static User holder(Stack stack, ObjectNode claims) {
        return stack.as("oidc", provider.token(claims));
    }
}
