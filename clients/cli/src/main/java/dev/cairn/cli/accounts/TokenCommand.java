package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.Exit;
import dev.cairn.cli.http.Api;
import dev.cairn.core.identity.TokenKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "token", description = "Manage your tokens.", subcommands = TokenCommand.Create.class)
public final class TokenCommand {
    @Command(name = "create", description = "Make a token and print it. It is shown only once.")
    static final class Create extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = "What the token is for, such as laptop.")
        String name;

        @Option(names = "--agent", description = "An agent's token, which cannot make a person's decisions.")
        boolean agent;

        record Request(String name, TokenKind kind) {}

        @Override
        protected Exit run(Api api) {
            JsonNode token = api.post("/tokens", new Request(name, agent ? TokenKind.AGENT : TokenKind.PERSON));
            print(token, token.path("token").asText());
            return Exit.OK;
        }
    }
}
