package dev.cairn.domain.conversations;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexSourceRepository;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a session as plain dialogue, a page of characters at a time. It leaves out tool turns, and turns that are
 * withheld because they seem to hold a planted instruction (a prompt injection).
 */
@Singleton
public class DialogueReader {
    private static final int DEFAULT_CHARS = 6000;

    public record DialogueRange(
            @Arg("The project's name; empty for global.") String project,

            @Arg("The archive_id that knowledge_recall gave.") @NotNull
            Long archiveId,

            @Arg("The character to start at: the last reply's next_offset.") @PositiveOrZero @Nullable
            Integer offset,

            @Arg("Default 6000.") @Nullable Integer maxChars) {}

    /** One page of the dialogue. {@code nextOffset} is null on the last page. */
    public record Dialogue(
            long archiveId,
            String project,
            boolean available,
            String storage,
            String text,
            long offset,
            @JsonInclude @Nullable Long nextOffset,
            long totalChars,
            int usedChars) {}

    /** Keeps one page of a text that is appended piece by piece. */
    private static final class Page {
        private final StringBuilder text = new StringBuilder();
        private final long offset;
        private final int size;
        private long total;

        Page(long offset, int size) {
            this.offset = offset;
            this.size = size;
        }

        void append(String piece) {
            long from = Math.max(0, offset - total);
            long to = Math.min(piece.length(), offset + size - total);
            if (from < to) {
                text.append(piece, (int) from, (int) to);
            }
            total += piece.length();
        }

        /**
         * Returns the page's text. If the page ends inside a surrogate pair, that character is left for the next page.
         */
        String text() {
            int end = text.length();
            return text.substring(0, end > 1 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
        }
    }

    private final ProjectNameResolver projects;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final IndexSourceRepository index;

    DialogueReader(
            ProjectNameResolver projects,
            SessionRepository sessions,
            TurnRepository archive,
            IndexSourceRepository index) {
        this.projects = projects;
        this.sessions = sessions;
        this.archive = archive;
        this.index = index;
    }

    public Dialogue read(Visibility visibility, DialogueRange range) {
        int offset = Objects.requireNonNullElse(range.offset(), 0);
        Page page = new Page(offset, SearchFieldValidator.chars(range.maxChars(), DEFAULT_CHARS));
        Scope scope = projects.scopeOf(visibility, range.project());
        Session session = sessions.find(visibility, range.archiveId())
                .filter(found -> found.scopeRef().scope().equals(scope)
                        || found.scopeRef().scope().isGlobal())
                .orElseThrow(() -> FieldChecks.notFound("conversation"));
        Set<Integer> planted = index.withheldLines(visibility, session.id(), 1, session.turnCount());
        archive.withoutHiddenWords(visibility, archive.ids(session.id(), 1, session.turnCount()))
                .filter(turn -> turn.role() != Role.TOOL && !planted.contains(turn.line()))
                .forEach(turn -> page.append(
                        (page.total == 0 ? "" : "\n\n") + turn.role().label()
                                + (turn.speaker() == null ? "" : " (" + turn.speaker() + ")") + ": " + turn.text()));
        String text = page.text();
        long next = (long) offset + text.length();
        return new Dialogue(
                session.id(),
                ProjectNameResolver.nameOf(session.scopeRef().scope()),
                page.total > 0,
                "database",
                text,
                offset,
                next < page.total ? next : null,
                page.total,
                text.length());
    }
}
