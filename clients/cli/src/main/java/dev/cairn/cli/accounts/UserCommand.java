package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Page;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Invite and manage users (admins only).",
        subcommands = {
            UserCommand.Invite.class,
            UserCommand.Invitations.class,
            UserCommand.Uninvite.class,
            UserCommand.Add.class,
            UserCommand.ListUsers.class,
            UserCommand.Admin.class,
            UserCommand.Delete.class
        })
public final class UserCommand {
    private static final String NAME = "The user's name.";

    @Command(
            name = "invite",
            description =
                    "Print a one-time link, and a `cairn login` command, for a new user. You never see their token.")
    static final class Invite extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = NAME)
        String name;

        @Option(names = "--space", description = "A team space of yours that they join.")
        @Nullable
        String space;

        @Option(names = "--role", description = "Their role in it: reader, writer (the default) or admin.")
        @Nullable
        String role;

        @Option(
                names = "--expires",
                paramLabel = "WHEN",
                converter = ExpiryConverter.class,
                description = "Such as 12h or 2030-01-31. Default: 7d.")
        @Nullable
        Instant expires;

        record Invitation(
                String name,
                @Nullable String space,
                @Nullable String role,
                @Nullable Instant expiresAt) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode invited = api.post("/invitations", new Invitation(name, space, role, expires));
            String login = invited.path("login").asText();
            note("Send this link to " + invited.path("name").asText() + ". It works once, until "
                    + TextTable.day(invited, "expires_at") + ":");
            note(invited.path("link").asText());
            note("With no browser, they can run this instead:");
            print(invited, login);
            if (login.matches(".*://(127\\.0\\.0\\.1|localhost|\\[::1])[: ].*")) {
                note("That address works only on this machine. For others, set CAIRN_PUBLIC_URL on the server.");
            }
            return ExitCode.OK;
        }
    }

    @Command(name = "invitations", description = "List the invitations that are still open.")
    static final class Invitations extends ApiCommand {
        @Override
        protected ExitCode run(Api api) {
            return printTable(
                    api.get("/invitations"),
                    "No invitation is open.",
                    open -> List.of(
                            open.path("name").asText(),
                            "by " + open.path("invited_by").asText(),
                            "until " + TextTable.day(open, "expires_at")));
        }
    }

    @Command(name = "uninvite", description = "Withdraw an invitation.")
    static final class Uninvite extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = NAME)
        String name;

        record Withdrawn(String withdrawn) {}

        @Override
        protected ExitCode run(Api api) {
            api.delete("/invitations/" + Api.escape(name));
            return print(new Withdrawn(name), "The code for " + name + " no longer works.");
        }
    }

    @Command(name = "add", description = "Add a user and print their token, which is shown only once.")
    static final class Add extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = NAME)
        String name;

        record Request(String name) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode user = api.post("/users", new Request(name));
            note("Added " + user.path("name").asText() + ". Their CAIRN_TOKEN, shown only once:");
            return print(user, user.path("token").asText());
        }
    }

    @Command(name = "list", description = "List the users.")
    static final class ListUsers extends ApiCommand {
        @Override
        protected ExitCode run(Api api) {
            return printTable(
                    Json.tree(new Page<>(api.getAll("/users?"), null)),
                    "",
                    user -> List.of(
                            user.path("name").asText(),
                            "since " + TextTable.day(user, "created_at"),
                            user.path("admin").asBoolean() ? "admin" : ""));
        }
    }

    @Command(name = "admin", description = "Make a user an admin of the server.")
    static final class Admin extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = NAME)
        String name;

        @Option(names = "--remove", description = "Make them an ordinary user again.")
        boolean remove;

        record Change(boolean admin) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode user = api.put("/users/" + Api.escape(name), new Change(!remove));
            return print(user, user.path("name").asText() + (remove ? " is an ordinary user." : " is an admin."));
        }
    }

    @Command(
            name = "delete",
            aliases = "remove",
            description = "Delete a user and all that they hold. Anyone may delete themself.")
    static final class Delete extends PermanentDeleteCommand {
        @Parameters(paramLabel = "NAME", description = NAME)
        String name;

        @Override
        protected ExitCode run(Api api) {
            return delete(api, "/users", name, name + "'s personal space, tokens and conversations");
        }
    }
}
