package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.http.Api;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "space",
        description = "Make team spaces and manage their members.",
        subcommands = {
            SpaceCommand.Create.class,
            SpaceCommand.ListSpaces.class,
            SpaceCommand.Members.class,
            SpaceCommand.Add.class,
            SpaceCommand.Accept.class,
            SpaceCommand.Remove.class,
            SpaceCommand.Delete.class
        })
public final class SpaceCommand {
    private static final String SPACE = "The space's name.";

    private static String members(String space) {
        return "/spaces/" + Api.escape(space) + "/members";
    }

    private static String namesAndRoles(JsonNode page) {
        return TextTable.of(
                page,
                "",
                item -> List.of(
                        item.path("name").asText(),
                        item.path("role").asText(),
                        item.path("accepted").asBoolean(true) ? "" : "has not accepted yet"));
    }

    @Command(name = "create", description = "Make a team space, and become its admin.")
    static final class Create extends ApiCommand {
        @Parameters(paramLabel = "SPACE", description = SPACE)
        String name;

        record Request(String name) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode space = api.post("/spaces", new Request(name));
            String made = space.path("name").asText();
            return print(space, "Made " + made + ". Add a teammate with: cairn space add " + made + " USER");
        }
    }

    @Command(name = "list", description = "List your spaces, with your role in each.")
    static final class ListSpaces extends ApiCommand {
        @Override
        protected ExitCode run(Api api) {
            JsonNode page = api.get("/spaces");
            return print(
                    page,
                    namesAndRoles(page)
                            + page.path("waiting")
                                    .valueStream()
                                    .map(ListSpaces::waiting)
                                    .collect(Collectors.joining()));
        }

        private static String waiting(JsonNode space) {
            return "\n\n%1$s added you to %2$s as %3$s. Its memories reach you and your agents once you accept it:\n  cairn space accept %2$s    (or: cairn space decline %2$s)"
                    .formatted(
                            space.path("added_by").asText("Someone"),
                            space.path("name").asText(),
                            space.path("role").asText());
        }
    }

    @Command(name = "members", description = "List a team space's members.")
    static final class Members extends ApiCommand {
        @Parameters(paramLabel = "SPACE", description = SPACE)
        String space;

        @Override
        protected ExitCode run(Api api) {
            JsonNode page = api.get(members(space));
            return print(page, namesAndRoles(page));
        }
    }

    @Command(name = "add", description = "Add a member, who then accepts. With --role, also change a member's role.")
    static final class Add extends ApiCommand {
        @Parameters(index = "0", paramLabel = "SPACE", description = SPACE)
        String space;

        @Parameters(index = "1", paramLabel = "USER", description = "The user's name.")
        String user;

        @Option(
                names = "--role",
                description = "reader, writer or admin. Default: writer for a newcomer, and no change for a member.")
        @Nullable
        String role;

        record Membership(@Nullable String role) {}

        @Override
        protected ExitCode run(Api api) {
            JsonNode member = api.put(members(space) + "/" + Api.escape(user), new Membership(role));
            String now = member.path("role").asText();
            String before = member.path("previous_role").asText("");
            String change = before.isEmpty()
                    ? " is added to " + space + " as " + now + "."
                    : before.equals(now)
                            ? " is in " + space + " already, as " + now + ". Give --role to change that."
                            : " was " + before + " in " + space + ", and is now " + now + ".";
            String next = member.path("accepted").asBoolean() ? "" : " They join with: cairn space accept " + space;
            return print(member, member.path("name").asText() + change + next);
        }
    }

    @Command(
            name = "accept",
            description = "Take a space that you were added to into your reads and your agents' context.")
    static final class Accept extends ApiCommand {
        @Parameters(paramLabel = "SPACE", description = SPACE)
        String space;

        @Override
        protected ExitCode run(Api api) {
            JsonNode joined = api.post("/spaces/" + Api.escape(space) + "/acceptance");
            return print(
                    joined,
                    "You are in " + joined.path("name").asText() + " as "
                            + joined.path("role").asText() + ". Its memories reach you and your agents.");
        }
    }

    @Command(
            name = "remove",
            aliases = {"leave", "decline"},
            description = "Remove a member, leave, or decline a space. What they wrote stays.")
    static final class Remove extends ApiCommand {
        @Parameters(index = "0", paramLabel = "SPACE", description = SPACE)
        String space;

        @Parameters(index = "1", arity = "0..1", paramLabel = "USER", description = "Default: you.")
        @Nullable
        String user;

        record Removed(String space, String removed) {}

        @Override
        protected ExitCode run(Api api) {
            String leaving = user != null ? user : api.get("/me").path("name").asText();
            api.delete(members(space) + "/" + Api.escape(leaving));
            return print(new Removed(space, leaving), leaving + " is no longer in " + space + ".");
        }
    }

    @Command(name = "delete", description = "Delete a team space and all that it holds.")
    static final class Delete extends PermanentDeleteCommand {
        @Parameters(paramLabel = "SPACE", description = SPACE)
        String space;

        @Override
        protected ExitCode run(Api api) {
            return delete(api, "/spaces", space, "all that " + space + " holds, for every member");
        }
    }
}
