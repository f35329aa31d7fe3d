package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.context.StartContextRepository.QuotableTurn;
import dev.cairn.search.analysis.PastedTextFilter;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Quotes the first and last turns of a session, to show what it was about and where it stopped. */
@Singleton
class SessionExcerptReader {
    private static final int TURNS_READ = 6;

    /** A turn that is shorter than this is taken to be a greeting or thanks, and is skipped. */
    private static final int MIN_WIDTH = 20;

    private static final int PROMPT_WIDTH = 220;
    private static final int REPLY_WIDTH = 600;

    /** A turn's text without anything pasted into it, shortened to one line. */
    record Excerpt(Turn turn, String text) {
        /** Returns where in the turn each sentence is that the excerpt quotes in full. */
        List<Span> spans() {
            return PastedTextFilter.sentences(turn.role(), turn.text()).stream()
                    .filter(range -> text.contains(UserStatement.oneLine(range.of(turn.text()))))
                    .map(range -> new Span(turn.id(), range.start(), range.end()))
                    .toList();
        }
    }

    private final StartContextRepository repository;
    private final StatementFinder statements;

    SessionExcerptReader(StartContextRepository repository, StatementFinder statements) {
        this.repository = repository;
        this.statements = statements;
    }

    /** Returns the session's first prompt that is more than a greeting. */
    Optional<Excerpt> beginning(Visibility visibility, long sessionId) {
        return excerpts(visibility, repository.speech(sessionId, false, TURNS_READ)).stream()
                .findFirst();
    }

    /** Returns the last prompt and the last reply that are more than a greeting or thanks, in order. */
    List<Excerpt> ending(Visibility visibility, long sessionId) {
        List<Excerpt> last = new ArrayList<>();
        for (Excerpt excerpt : excerpts(visibility, repository.speech(sessionId, true, TURNS_READ))) {
            last.removeIf(earlier -> earlier.turn().role() == excerpt.turn().role());
            last.add(excerpt);
        }
        return last;
    }

    /** Returns the excerpts of {@link #beginning} and {@link #ending} in order, or none if the ending is empty. */
    List<Excerpt> lines(Visibility visibility, long sessionId) {
        List<Excerpt> ending = ending(visibility, sessionId);
        if (ending.isEmpty()) {
            return ending;
        }
        Stream<Excerpt> beginning = beginning(visibility, sessionId).stream()
                .filter(first -> ending.stream().noneMatch(last -> last.text().equals(first.text())));
        return Stream.concat(beginning, ending.stream())
                .sorted(Comparator.comparingInt(excerpt -> excerpt.turn().line()))
                .toList();
    }

    private List<Excerpt> excerpts(Visibility visibility, List<QuotableTurn> turns) {
        Map<Long, Turn> read = statements.read(visibility, turns);
        Map<Long, List<Span>> dismissed = statements.dismissedIn(read);
        return read.values().stream()
                .sorted(Comparator.comparingInt(Turn::line))
                .map(turn -> excerpt(turn, dismissed))
                .filter(excerpt -> Sentences.width(excerpt.text()) >= MIN_WIDTH)
                .toList();
    }

    /** Shortens a turn. A long turn keeps its start and also its last sentence, which often says what comes next. */
    private static Excerpt excerpt(Turn turn, Map<Long, List<Span>> dismissed) {
        List<String> sentences = PastedTextFilter.sentences(turn.role(), turn.text()).stream()
                .filter(range ->
                        !StatementFinder.overlapsAny(dismissed, new Span(turn.id(), range.start(), range.end())))
                .map(range -> UserStatement.oneLine(range.of(turn.text())))
                .toList();
        String text = String.join(" ", sentences);
        int width = turn.role() == Role.USER ? PROMPT_WIDTH : REPLY_WIDTH;
        if (Sentences.width(text) <= width) {
            return new Excerpt(turn, text);
        }
        int chars = width * text.length() / Sentences.width(text);
        String last = sentences.get(sentences.size() - 1);
        return new Excerpt(
                turn,
                last.length() > chars / 2
                        ? Sentences.shorten(text, chars)
                        : Sentences.shorten(text, chars - last.length()) + " " + last);
    }
}
