package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.TokenKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Make, list and revoke your tokens.",
        subcommands = {TokenCommand.Create.class, TokenCommand.ListTokens.class, TokenCommand.Revoke.class})
public final class TokenCommand {
    @Command(name = "create", description = "Make a token and print it. It is shown only once.")
    static final class Create extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = "What the token is for, such as laptop.")
        String name;

        @Option(names = "--agent", description = "An agent's token, which cannot make a person's decisions.")
        boolean agent;

        @Option(names = "--read-only", description = "It cannot write.")
        boolean readOnly;

        @Option(
                names = "--scope",
                paramLabel = "SCOPE",
                description = "It reaches only this scope. Repeat for more, global included.")
        List<String> scopes = new ArrayList<>();

        @Option(
                names = {"--space", "--default-space"},
                description = "Where it writes unless a request names a space. Default: personal.")
        @Nullable
        String space;

        @Option(
                names = "--expires",
                paramLabel = "WHEN",
                converter = ExpiryConverter.class,
                description = "Such as 12h, 30d or 2030-01-31. Default: never.")
        @Nullable
        Instant expires;

        record Request(
                String name,
                TokenKind kind,
                boolean readOnly,
                List<String> scopes,
                @Nullable String defaultSpace,
                @Nullable Instant expiresAt) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode token = api.post(
                    "/tokens",
                    new Request(name, agent ? TokenKind.AGENT : TokenKind.PERSON, readOnly, scopes, space, expires));
            return print(token, token.path("token").asText());
        }
    }

    @Command(name = "list", description = "List your tokens; * marks the one in use.")
    static final class ListTokens extends ApiCommand {
        @Override
        protected ExitCode run(Api api) {
            return printTable(api.get("/tokens"), "You have no tokens.", ListTokens::row);
        }

        private static List<String> row(JsonNode token) {
            String space = token.path("default_space").asText("a space that you left");
            return List.of(
                    token.path("id").asText() + (token.path("current").asBoolean() ? "*" : ""),
                    token.path("name").asText(),
                    token.path("kind").asText(),
                    token.path("read_only").asBoolean() ? "read-only" : "writes to " + space,
                    token.path("scopes").isEmpty() ? "all scopes" : TextTable.joined(token.path("scopes"), ","),
                    token.has("made_by") ? "made by " + token.path("made_by").asText() : "",
                    token.has("expires_at") ? "until " + TextTable.time(token, "expires_at") : "");
        }
    }

    @Command(
            name = "revoke",
            description =
                    "Revoke a token at once, with the tokens and invitations that it made. The token in use stays if it is one of those.")
    static final class Revoke extends ApiCommand {
        @Parameters(paramLabel = "TOKEN", description = "Its id, or its name if no other has it.")
        String token;

        @Option(names = "--yes", description = "Revoke the token in use, though other tokens of a person go with it.")
        boolean yes;

        record Revoked(long revoked) {}

        @Override
        protected ExitCode run(Api api) {
            List<JsonNode> own = api.get("/tokens").path("items").valueStream().toList();
            long id = token.matches("\\d{1,18}") ? Long.parseLong(token) : idByName(own);
            if (!yes && mayLockOut(own, id)) {
                throw CairnException.invalid(
                        "confirmation_required",
                        "This is the token in use, and the tokens that it made go with it, which may lock you out. To keep one, log in with it and revoke this one from there. Or add --yes.");
            }
            api.delete("/tokens/" + id);
            return print(
                    new Revoked(id), "Revoked token " + id + ", and the other tokens and invitations that it made.");
        }

        private static boolean mayLockOut(List<JsonNode> own, long id) {
            return own.stream()
                            .anyMatch(item -> item.path("id").asLong() == id
                                    && item.path("current").asBoolean())
                    && own.stream()
                            .anyMatch(item -> item.path("made_by").asLong() == id
                                    && item.path("kind").asText().equals(TokenKind.PERSON.label()));
        }

        private long idByName(List<JsonNode> own) {
            List<Long> ids = own.stream()
                    .filter(item -> item.path("name").asText().equals(token))
                    .map(item -> item.path("id").asLong())
                    .toList();
            if (ids.isEmpty()) {
                throw CairnException.notFound(
                        "token_not_found", "You have no token of this name. See `cairn token list`.");
            }
            if (ids.size() > 1) {
                throw CairnException.invalid(
                        "ambiguous_name", "Several tokens have this name; give one of the ids " + ids + ".");
            }
            return ids.get(0);
        }
    }
}
