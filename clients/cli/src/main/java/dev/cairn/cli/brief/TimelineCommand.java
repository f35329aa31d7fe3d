package dev.cairn.cli.brief;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "timeline", description = "List sessions in time order, with what each decided and left open.")
public final class TimelineCommand extends ApiCommand {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd EEE HH:mm", Locale.ENGLISH);

    @Mixin
    ScopeOptions where;

    @Option(names = "--since", paramLabel = "TIME", description = "From this date or time on (ISO 8601).")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Before this date or time.")
    @Nullable
    String until;

    @Option(names = "--limit", paramLabel = "N", description = "The latest N sessions; 30 by default.")
    @Nullable
    String limit;

    @Override
    protected ExitCode run(Api api) {
        JsonNode timeline = api.get("/timeline" + where.query(api)
                + Api.parameter("since", since)
                + Api.parameter("until", until)
                + Api.parameter("limit", limit));
        ZoneId zone = ZoneId.of(timeline.path("timezone").asText());
        String sessions = timeline.path("items")
                .valueStream()
                .map(session -> describe(session, zone))
                .collect(Collectors.joining("\n\n"));
        print(timeline, sessions.isEmpty() ? "No sessions." : sessions);
        if (timeline.path("earlier").asBoolean()) {
            note("There are earlier sessions; raise --limit or give --until.");
        }
        return ExitCode.OK;
    }

    private static String describe(JsonNode session, ZoneId zone) {
        StringBuilder text = new StringBuilder("%s  %s  %s %s"
                .formatted(
                        TIME.format(Instant.parse(session.path("at").asText()).atZone(zone)),
                        session.path("scope").asText(),
                        session.path("source").asText(),
                        session.path("session_id").asText()));
        line(text, "about", session.path("about"));
        session.path("decided").forEach(said -> line(text, "decided", said.path("text")));
        session.path("open").forEach(said -> line(text, "open", said.path("text")));
        line(text, "ended", session.path("ended"));
        return text.toString();
    }

    private static void line(StringBuilder text, String label, JsonNode words) {
        if (words.isTextual()) {
            text.append("\n  %-8s %s".formatted(label, words.asText()));
        }
    }
}
