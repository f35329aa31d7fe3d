package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.OpenIdProvider;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.CookieManager;
import java.net.HttpCookie;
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
    private static OpenIdProvider provider;

    @BeforeAll
    static void start(Stack stack) throws IOException, GeneralSecurityException {
        provider = new OpenIdProvider();
        provider.setDown(true);
        Map<String, String> settings = new HashMap<>(provider.settings());
        settings.put("CAIRN_OIDC_REQUIRED_CLAIM", "groups=cairn");
        stack.use(settings);
        stack.admin().mcp().call("memory_status");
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

        HttpResponse<String> home = browse(stack, cookies);

        assertThat(home.uri().getPath()).isEqualTo("/");
        assertThat(home.body()).contains(holder(stack, fox).get("/me").text("name"));
        assertThat(cookies.getCookieStore().getCookies())
                .extracting(HttpCookie::getName)
                .noneMatch(name -> name.startsWith("q_"));

        provider.signIn(account("outsider").without("groups"));
        assertThat(browse(stack, new CookieManager()).statusCode()).isEqualTo(401);
    }

    private static HttpResponse<String> browse(Stack stack, CookieManager cookies)
            throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(cookies)
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build()
                .send(
                        HttpRequest.newBuilder(stack.url().resolve("/oidc/login"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    private static ObjectNode account(String name) {
        return Body.of("sub", UUID.randomUUID(), "preferred_username", name, "groups", List.of("staff", "cairn"));
    }

    private static User holder(Stack stack, ObjectNode claims) {
        return stack.as("oidc", provider.token(claims));
    }
}
