package dev.cairn.core.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.item.ItemValue;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every secret here is invented, and put together at run time so that no scanner takes the file for a leak. */
class RedactorTest {
    private static final String RANDOM = "Zq7Lm2Xv9Rt4".repeat(3);
    private static final String HEX = "0a1b2c3d".repeat(4);
    private static final String CHOSEN = "Tr0ub" + "4dor9";
    private static final String BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----";
    private static final String END = "-----END RSA " + "PRIVATE KEY-----";
    private static final int MEBIBYTE = 1 << 20;

    private final Redactor redactor = new Redactor(true);

    /** A text with %s for the secret, the secret, and its kind. */
    static Stream<Arguments> secrets() {
        return Stream.of(
                arguments("key:\n%s\nthanks", BEGIN + "\n" + RANDOM + "\nAb==\n" + END, "pem_private_key"),
                arguments("{\"pem\": \"%s\\n\"}", BEGIN + "\\n" + RANDOM + "\\n" + END, "pem_private_key"),
                arguments("%s\nThe paste ends here.", BEGIN + "\n" + RANDOM + "\n" + RANDOM, "pem_private_key"),
                arguments("Got %s.", "eyJ" + "hbGciOiJIUzI1NiJ9.eyJ" + "zdWIiOiIxIn0." + RANDOM, "jwt"),
                arguments("Authorization: Bearer %s", RANDOM, "bearer_token"),
                arguments("use bearer %s, then", "abc123" + "def456", "bearer_token"),
                arguments("Authorization: Token %s", HEX, "bearer_token"),
                arguments("-H 'Authorization: Basic %s'", "YW5uOm" + "h1bnRlcjI=", "basic_auth"),
                arguments("Cookie: %s\nHost: x", "sid=" + RANDOM + "; theme=dark", "cookie"),
                arguments("Set-Cookie: %s; HttpOnly", "sid=abc123; Path=/", "cookie"),
                arguments("postgres://app:%s@db.example.com/shop", CHOSEN, "password"),
                arguments("redis://:%s@cache:6379", "p@ss" + "#w0rd", "password"),
                arguments("https://ann:%s@example.com", "a/b" + "+c9", "password"),
                arguments("curl -u ann:%s https://example.com", CHOSEN, "password"),
                arguments("mysql -u root -p%s shop", CHOSEN, "password"),
                arguments("tool --password %s --verbose", CHOSEN, "password"),
                arguments("CREATE ROLE app LOGIN PASSWORD '%s';", "swordfish", "password"),
                arguments("<password>%s</password>", CHOSEN, "password"),
                arguments("DB_PASSWORD=%s", "swordfish", "password"),
                arguments("export PGPASSWORD=%s && psql", "a&b;c" + "$9!", "password"),
                arguments("password = \"%s\"", "open sesame 42", "password"),
                arguments("{\"password\": \"%s\", \"user\": \"ann\"}", "with\\\"quote", "password"),
                arguments("{\\\"password\\\":\\\"%s\\\"}", CHOSEN, "password"),
                arguments("password: %s\nport: 5432", "swordfish", "password"),
                arguments("**Password:** %s", CHOSEN, "password"),
                arguments("Server=db;Pwd=%s;Database=shop", CHOSEN, "password"),
                arguments("password: str = '%s'", CHOSEN, "password"),
                arguments("client_secret: %s", RANDOM, "secret"),
                arguments("aws_secret_access_key = %s", "wJalr/" + RANDOM, "api_key"),
                arguments("X-API-Key: %s", "123e4567-e89b-12d3-a456-426614174000", "api_key"),
                arguments("https://example.com/?access_token=%s&page=2", RANDOM, "secret"),
                arguments("OPENAI_API_KEY=%s", "sk-" + "proj-" + RANDOM, "sk_key"),
                arguments("line\\n%s", "sk-" + "ant-api03-" + RANDOM, "sk_key"),
                arguments("id %s.", "AKIA" + "Q7LM2XV9RT4ZQ7LM", "aws_access_key"),
                arguments("https://%s@github.com/acme/shop.git", "ghp_" + RANDOM, "github_token"),
                arguments("令牌%s已过期", "github_" + "pat_" + RANDOM, "github_token"),
                arguments("%s", "glpat-" + RANDOM, "gitlab_token"),
                arguments("%s", "xoxb-" + "1234567890-" + RANDOM, "slack_token"),
                arguments("%s", "AIza" + RANDOM, "google_key"),
                arguments("%s", "sk_" + "live_" + RANDOM, "stripe_key"),
                arguments("%s", "hf_" + RANDOM, "api_key"),
                arguments("%s", "cairn_" + RANDOM, "api_key"),
                arguments("https://hooks.slack.com/services/%s", "T01/B02/" + RANDOM, "webhook"),
                arguments("The key is %s.", HEX, "hex_secret"),
                arguments("My password is %s.", "swordfish", "password"),
                arguments("My password is %s and I like it", "hunter" + "2", "password"),
                arguments("The password for the staging database is %s, by the way", CHOSEN + "!", "password"),
                arguments("I changed the wifi password to \"%s\" today", "blue moon", "password"),
                arguments("log in with password %s please", CHOSEN, "password"),
                arguments("The passphrase is %s.", "correct horse battery staple", "password"),
                arguments("Use %s as the admin password.", CHOSEN, "password"),
                arguments("The login is admin / %s.", CHOSEN, "password"),
                arguments("password for root: %s", CHOSEN, "password"),
                arguments("password=%s", "Pa(ss)" + "word1", "password"),
                arguments("Authorization: Bearer %s", "abc.def" + ".ghi", "bearer_token"),
                arguments("My PIN is %s.", "4821", "password"),
                arguments("The API key for billing is %s", RANDOM, "secret"),
                arguments("数据库密码是%s，别外传", CHOSEN, "password"),
                arguments("密码：%s", "888888", "password"),
                arguments("密码已经改成了 %s。", CHOSEN, "password"),
                arguments("账号 admin 密码 %s", CHOSEN, "password"),
                arguments("口令为“%s”", "芝麻开门", "password"),
                arguments("密钥是 %s", RANDOM, "secret"),
                arguments("Write to <%s>: soon", "ann.lee+x@mail.example.co.uk", "email"),
                arguments("邮箱是%s。", "12345@163.com", "email"));
    }

    static Stream<String> harmless() {
        return Stream.of(
                "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and md5 " + HEX,
                "job 123e4567-e89b-12d3-a456-426614174000",
                "src/main/token/Keys.java and /run/secrets/db_password",
                "git@github.com:acme/shop.git or deploy@git.example.com:acme/shop.git or ssh://git@example.com:22/x.git",
                "ssh -p 22 deploy@build.example.com",
                "react@18.2.0-beta.rc, logo@2x.png, v1.2.3, actions/checkout@v4",
                "http://localhost:8080/@vite/client",
                "password = os.getenv(\"DB_PASSWORD\")",
                "def login(token: str, password: str, secret: Optional[str] = None):",
                "User(password=hashed_password, token=token)",
                "const password = req.body.password;",
                "if (password == other) { token = await getToken(); }",
                "api_key = settings['api_key']",
                "DB_PASSWORD=${DB_PASSWORD} API_KEY=<your key> TOKEN=$TOKEN PWD=/home/ann",
                "postgres://app:${PASSWORD}@db/shop",
                "password: \"Password is required\"",
                "max_tokens=4096, token_count: 12345678, cache_key = user:42",
                "Authorization: Bearer YOUR_TOKEN",
                "Use bearer authentication or basic authentication.",
                "The password is stored in the vault. The password is incorrect. The password is bcrypt-hashed.",
                "Password: must have at least 12 characters",
                "The token is valid for 3600s and the secret is patience.",
                "Check out sk-learn-pipeline-tutorial and task-management-system-2024.",
                "docker run -u 1000:1000 app",
                "It starts with " + BEGIN + " and ends with " + END + ".",
                "密码是用 bcrypt 哈希的，密码至少 12 位，密码保存在 1Password 里。",
                "cookie: chocolate chip");
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void replacesTheSecretAndNothingElse(String template, String secret, String kind) {
        Redacted redacted = redactor.redact(template.replace("%s", secret));

        assertThat(redacted.text()).isEqualTo(template.replace("%s", "[REDACTED:" + kind + "]"));
        assertThat(redacted.count()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("harmless")
    void leavesHarmlessTextAlone(String text) {
        assertThat(redactor.redact(text).text()).isEqualTo(text);
    }

    static Stream<String> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/dev/cairn/core/redact/cases.txt")).stream()
                .skip(1)
                .map(line -> line.replace('⏎', '\n').replace('⇥', '\t'));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void replacesExactlyWhatIsMarked(String marked) {
        String redacted = redactor.redact(marked.replaceAll("[⟦⟧]", "")).text();

        assertThat(redacted.replaceAll("\\[REDACTED:\\w+]", "⟦⟧")).isEqualTo(marked.replaceAll("⟦.*?⟧", "⟦⟧"));
        assertThat(redactor.redact(redacted).count()).isZero();
    }

    @Test
    void everyRowOfALongTableIsRedacted() {
        Redacted table = redactor.redact("user,password\n" + ("ann," + CHOSEN + "\n").repeat(500));

        assertThat(table.count()).isEqualTo(500);
    }

    @Test
    void aValueIsLabelledByTheNameBesideIt() {
        JsonNode pair = Json.tree(Map.of("name", "DB_PASSWORD", "value", CHOSEN));

        assertThat(ItemValue.of(pair, true).json()).contains("DB_PASSWORD").doesNotContain(CHOSEN);
    }

    @Test
    void keepsEmailAddressesWhenToldTo() {
        assertThat(new Redactor(false)
                        .redact("ann@example.com, password=" + CHOSEN)
                        .text())
                .isEqualTo("ann@example.com, password=[REDACTED:password]");
    }

    @Test
    void findsASecretBetweenALabelAndItsValue() {
        assertThat(redactor.redact("The password for ann@example.com is " + CHOSEN)
                        .text())
                .isEqualTo("The password for [REDACTED:email] is [REDACTED:password]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            login with admin / %s~Adm1n!2024x~password
            The password to the drive, if you need it, is %s.~Sh4red!Drv~password
            测试账号 test01/%s~Test@0101~password
            use this token %s for staging~9fK2mX7qLp4Rv8Tn3Wb6Yc1Z~secret
            PIN for the card is %s~482913~password
            my seed phrase is %s~one two red sun map oak fig cup hat pen owl jam~secret
            """)
    void findsAnUnmistakableValueNearItsLabel(String template, String secret, String kind) {
        assertThat(redactor.redact(template.formatted(secret)).text())
                .isEqualTo(template.formatted("[REDACTED:" + kind + "]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "**Password hashing with Argon2**",
                "The login broke on Windows11.",
                "Reset the password. Ask R2d2!Bot"
            })
    void leavesNamesNearALabelAlone(String text) {
        assertThat(redactor.redact(text).text()).isEqualTo(text);
    }

    @Test
    void aValueThatEndsInAPlaceholderIsReplacedWhole() {
        assertThat(redactor.redact("账号密码是 test01/Test@0101").text()).isEqualTo("账号密码是 [REDACTED:password]");
    }

    @Test
    void cleansBeforeItLooksSoThatNulHidesNothing() {
        assertThat(redactor.redact("gh\0p_" + RANDOM + " \uD83D 😀").text())
                .isEqualTo("[REDACTED:github_token] \uFFFD 😀");
    }

    @Test
    void redactingAgainChangesNothing() {
        List<String> pieces = Stream.concat(
                        secrets()
                                .map(Arguments::get)
                                .flatMap(
                                        parts -> Stream.of(parts[0].toString().replace("%s", ""), parts[1].toString())),
                        Stream.concat(
                                harmless(),
                                Stream.of(" ", "\n", "=", ": ", "\"", "@", "\0", "\uD800", "[REDACTED:", "]", " is ")))
                .toList();
        Random random = new Random(7);
        for (int round = 0; round < 3_000; round++) {
            String text = String.join(
                    "", random.ints(6, 0, pieces.size()).mapToObj(pieces::get).toList());

            Redacted again = redactor.redact(redactor.redact(text).text());

            assertThat(again.count()).as(text).isZero();
        }
    }

    /** Quadratic work on a mebibyte would never finish, and recursion on it would overflow the stack. */
    @ParameterizedTest
    @MethodSource("hostile")
    void aHostileTurnStillHasItsSecretFound(String opening, String unit) {
        String text = opening + unit.repeat(MEBIBYTE / unit.length()) + " \n. ghp_" + RANDOM;

        assertThat(redactor.redact(text).text().contains(RANDOM)).isFalse();
    }

    static Stream<Arguments> hostile() {
        return Stream.of(
                arguments("", "password="),
                arguments("password=", "a."),
                arguments("password is ", "a-"),
                arguments("", BEGIN),
                arguments(BEGIN, "a-"),
                arguments("", "-eyJaaaaaa"),
                arguments("", "sk-"),
                arguments("", "a@a."),
                arguments("", "://a:"),
                arguments("", "://a:@"),
                arguments("", "\\n"),
                arguments("", "Passwort "),
                arguments("", "(a)values('"),
                arguments("Cookie: ", "a=b; "),
                arguments("Bearer ", "a."),
                arguments("", "token:\"x"));
    }
}
