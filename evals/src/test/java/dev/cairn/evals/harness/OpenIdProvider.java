package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An OpenID provider on loopback: discovery, keys, registration, and the code flow with PKCE, for whoever a test has signed in. */
public final class OpenIdProvider implements AutoCloseable {
    public static final String CLIENT = "cairn";
    private static final String SECRET = "a-client-secret-of-the-test-provider";

    private final HttpServer server;
    private final KeyPair keys;
    private final Map<String, Map<String, String>> authorizations = new ConcurrentHashMap<>();
    private final AtomicInteger requests = new AtomicInteger();
    private volatile ObjectNode signedIn = Body.of();
    private volatile boolean down;

    public OpenIdProvider() throws IOException, GeneralSecurityException {
        keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    public String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public Map<String, String> settings() {
        return Map.of(
                "CAIRN_OIDC_ISSUER", issuer(), "CAIRN_OIDC_CLIENT_ID", CLIENT, "CAIRN_OIDC_CLIENT_SECRET", SECRET);
    }

    public int requests() {
        return requests.get();
    }

    public void setDown(boolean down) {
        this.down = down;
    }

    /** Whom the next browser that comes by is taken for. */
    public void signIn(ObjectNode claims) {
        signedIn = claims;
    }

    /** A signed token that is good for an hour, unless the claims say otherwise. */
    public String token(ObjectNode claims) {
        long now = Instant.now().getEpochSecond();
        JsonNode payload = Body.of("iss", issuer(), "aud", CLIENT, "iat", now - 60, "exp", now + 3600)
                .setAll(claims);
        String signed = encode(Body.of("alg", "RS256", "kid", "1")) + "." + encode(payload);
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(keys.getPrivate());
            signature.update(bytes(signed));
            return signed + "." + encode(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        requests.incrementAndGet();
        try (exchange) {
            switch (down ? "" : exchange.getRequestURI().getPath()) {
                case "/.well-known/openid-configuration" ->
                    send(
                            exchange,
                            200,
                            Body.of(
                                    "issuer",
                                    issuer(),
                                    "authorization_endpoint",
                                    issuer() + "/authorize",
                                    "token_endpoint",
                                    issuer() + "/token",
                                    "registration_endpoint",
                                    issuer() + "/register",
                                    "response_types_supported",
                                    List.of("code"),
                                    "subject_types_supported",
                                    List.of("public"),
                                    "id_token_signing_alg_values_supported",
                                    List.of("RS256"),
                                    "code_challenge_methods_supported",
                                    List.of("S256"),
                                    "jwks_uri",
                                    issuer() + "/keys"));
                case "/keys" -> send(exchange, 200, Body.of("keys", List.of(publicKey())));
                case "/authorize" -> authorize(exchange);
                case "/token" -> redeem(exchange);
                case "/register" ->
                    send(
                            exchange,
                            201,
                            Json.MAPPER
                                    .readValue(exchange.getRequestBody(), ObjectNode.class)
                                    .put("client_id", "connector"));
                default -> send(exchange, down ? 503 : 404, Body.of());
            }
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private void authorize(HttpExchange exchange) throws IOException {
        Map<String, String> asked = form(exchange.getRequestURI().getRawQuery());
        String code = UUID.randomUUID().toString();
        authorizations.put(code, asked);
        exchange.getResponseHeaders()
                .set("Location", asked.get("redirect_uri") + "?code=" + code + "&state=" + asked.get("state"));
        send(exchange, 302, Body.of());
    }

    private void redeem(HttpExchange exchange) throws IOException, GeneralSecurityException {
        Map<String, String> sent = form(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
        Map<String, String> asked = authorizations.remove(sent.get("code"));
        String client = "Basic " + Base64.getEncoder().encodeToString(bytes(CLIENT + ":" + SECRET));
        String challenge = encode(MessageDigest.getInstance("SHA-256").digest(bytes(sent.get("code_verifier"))));
        if (asked == null || !challenge.equals(asked.get("code_challenge"))) {
            send(exchange, 400, Body.of("error", "invalid_grant"));
        } else if (!asked.get("client_id").equals(CLIENT)) {
            ObjectNode claims =
                    signedIn.deepCopy().put("aud", sent.get("resource")).put("client_id", asked.get("client_id"));
            send(exchange, 200, Body.of("token_type", "Bearer", "access_token", token(claims)));
        } else if (!client.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            send(exchange, 401, Body.of("error", "invalid_client"));
        } else {
            send(
                    exchange,
                    200,
                    Body.of(
                            "token_type",
                            "Bearer",
                            "access_token",
                            "opaque",
                            "id_token",
                            token(signedIn.deepCopy().put("nonce", asked.get("nonce")))));
        }
    }

    private JsonNode publicKey() {
        RSAPublicKey key = (RSAPublicKey) keys.getPublic();
        return Body.of(
                "kty",
                "RSA",
                "kid",
                "1",
                "use",
                "sig",
                "n",
                encode(key.getModulus().toByteArray()),
                "e",
                encode(key.getPublicExponent().toByteArray()));
    }

    private static Map<String, String> form(String encoded) {
        return Stream.of(encoded.split("&", -1))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], StandardCharsets.UTF_8)));
    }

    private static void send(HttpExchange exchange, int status, JsonNode body) throws IOException {
        byte[] json = bytes(Json.write(body));
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, json.length);
        exchange.getResponseBody().write(json);
    }

    private static String encode(JsonNode json) {
        return encode(bytes(Json.write(json)));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
