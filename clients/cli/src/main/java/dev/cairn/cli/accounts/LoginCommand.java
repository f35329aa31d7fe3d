package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.SavedLogin;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "login",
        description =
                "Join a server with an invitation's code or a token, and remember it. Alone, it says who you are.")
public final class LoginCommand extends ApiCommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "URL", description = "The server's address.")
    @Nullable
    String url;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CODE",
            description = "The code, or a token of yours; - reads it from standard input.")
    @Nullable
    String code;

    @Option(names = "--replace", description = "Overwrite the login that is stored, and with it that token.")
    boolean replace;

    private final Path home = Settings.load().home();

    record Joined(String name, String url) {}

    @Override
    protected Endpoint endpoint() {
        if (url == null) {
            return super.endpoint();
        }
        if (code == null) {
            throw CairnException.invalid(
                    "missing_code",
                    "Give the code too: cairn login URL CODE. An admin gets it from `cairn user invite`.");
        }
        String secret =
                code.equals("-") ? TextInput.STANDARD.read(text -> Objects.toString(text.readLine(), "")) : code;
        return Endpoint.of(new SavedLogin(url.strip().replaceAll("/+$", ""), secret.strip()), Settings.load());
    }

    @Override
    protected ExitCode run(Api api) {
        String server = api.endpoint().url().toString();
        if (url == null) {
            JsonNode me = api.get("/me");
            return print(me, "You are " + me.path("name").asText() + " at " + server + ".");
        }
        prepareHome();
        String secret = api.endpoint().token();
        JsonNode account = secret.startsWith(SavedLogin.CODE_PREFIX) ? api.post("/login") : api.get("/me");
        store(new SavedLogin(
                server,
                account.path("token").isTextual() ? account.path("token").asText() : secret));
        String name = account.path("name").asText();
        print(
                new Joined(name, server),
                "You are " + name + " at " + server + ". The token is in " + SavedLogin.file(home) + ".");
        if (!Settings.load().login().map(SavedLogin::url).equals(Optional.of(server))
                || Settings.load().get("CAIRN_TOKEN").isPresent()) {
            note("CAIRN_URL or CAIRN_TOKEN is set, and comes before this login. Unset it.");
        }
        return ExitCode.OK;
    }

    /**
     * Fails if a login is already saved and {@code --replace} was not given, or if CAIRN_HOME is not writable. This
     * runs before an invitation's code is redeemed, since a code works only once.
     */
    private void prepareHome() {
        if (!replace && Files.exists(SavedLogin.file(home))) {
            throw CairnException.conflict(
                    "logged_in",
                    SavedLogin.file(home)
                            + " holds a login, and perhaps that account's only token. Add --replace, or use another CAIRN_HOME.");
        }
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(home), ".login", ".tmp"));
        } catch (IOException e) {
            throw CairnException.invalid(
                    "home_not_writable",
                    "Cannot write to " + home + ". Set CAIRN_HOME to a folder of your own; the code is still good.");
        }
    }

    private void store(SavedLogin login) {
        try {
            login.write(home);
        } catch (IOException e) {
            throw CairnException.invalid(
                    "home_not_writable",
                    "Cannot write " + SavedLogin.file(home) + ". Keep this token, and log in with it: "
                            + login.token());
        }
    }
}
