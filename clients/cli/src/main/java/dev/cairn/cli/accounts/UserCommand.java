package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.Exit;
import dev.cairn.cli.http.Api;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "user", description = "Manage users (admins only).", subcommands = UserCommand.Add.class)
public final class UserCommand {
    @Command(name = "add", description = "Add a user and print their token, which is shown only once.")
    static final class Add extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = "The user's name.")
        String name;

        record Request(String name) {}

        @Override
        protected Exit run(Api api) {
            JsonNode user = api.post("/users", new Request(name));
            note("Added " + user.path("name").asText() + ". Their CAIRN_TOKEN, shown only once:");
            print(user, user.path("token").asText());
            return Exit.OK;
        }
    }
}
