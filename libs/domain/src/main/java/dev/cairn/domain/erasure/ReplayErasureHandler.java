package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.HashedPhraseMatcher;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.erasure.PhraseSpellings;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.domain.erasure.ErasureTarget.Quote;
import dev.cairn.domain.memories.MemoryErasureRepository;
import dev.cairn.store.archive.ErasureMarkRepository;
import dev.cairn.store.archive.ErasureMarkRepository.Mark;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Repeats an erasure after an older backup has brought the erased data back. {@code cairn restore} queues these jobs
 * from the database that it replaces, which kept only the erased ids and keyed hashes of the phrases. This handler
 * finds the words by their hashes, and then an ordinary erasure runs.
 */
@Singleton
class ReplayErasureHandler implements JobHandler {
    /**
     * The job's input, in one of three forms: a {@link Mark} (the record of an erasure, with its hashed phrases) and
     * the memories that it removed; a whole scope; or just memories and sessions.
     */
    record Replay(@Nullable Mark mark, @Nullable Scope wholeScope, List<MemoryId> memories, List<Long> sessions) {
        Replay {
            memories = Objects.requireNonNullElse(memories, List.of());
            sessions = Objects.requireNonNullElse(sessions, List.of());
        }
    }

    private final ErasureRequestRepository erasures;
    private final ErasurePlanner planner;
    private final ColumnScanner columns;
    private final MemoryErasureRepository memories;
    private final ErasureMarkRepository marks;

    ReplayErasureHandler(
            ErasureRequestRepository erasures,
            ErasurePlanner planner,
            ColumnScanner columns,
            MemoryErasureRepository memories,
            ErasureMarkRepository marks) {
        this.erasures = erasures;
        this.planner = planner;
        this.columns = columns;
        this.memories = memories;
        this.marks = marks;
    }

    @Override
    public Stage stage() {
        return Stage.REPLAYING;
    }

    @Override
    public Effect prepare(Job job) {
        AcceptedErasure erasure = erasure(job, job.input(Replay.class));
        return () -> {
            erasures.save(job, erasure);
            return NextStep.advance(Stage.ERASING, Map.of());
        };
    }

    private AcceptedErasure erasure(Job job, Replay replay) {
        List<Long> space = List.of(job.spaceId());
        if (replay.wholeScope() != null) {
            return erasure(
                    ErasurePermissions.of(job.userId(), job.spaceId(), List.of(replay.wholeScope())),
                    ErasureTarget.NOTHING,
                    true);
        }
        Mark mark = replay.mark();
        if (mark == null) {
            return erasure(
                    new ErasurePermissions(job.userId(), space, space, List.of(), true, List.of(), null),
                    new ErasureTarget(List.of(), List.of(), replay.memories(), replay.sessions()),
                    false);
        }
        ErasurePermissions allowed = mark.authorId() == null
                ? new ErasurePermissions(job.userId(), space, space, mark.scopes(), false, List.of(), null)
                : new ErasurePermissions(mark.authorId(), space, List.of(), mark.scopes(), false, space, null);
        HashedPhraseMatcher hashed = marks.restore(job.spaceId(), mark);
        Set<String> phrases = new LinkedHashSet<>();
        List<Quote> quotes = new ArrayList<>();
        Consumer<String> reader = text -> phrases.addAll(found(hashed, text));
        columns.read(allowed, reader);
        planner.forEachPage(allowed, 0, page -> {
            for (Turn turn : page) {
                found(hashed, turn.text()).forEach(words -> quotes.add(new Quote(turn.id(), words)));
                reader.accept(Objects.requireNonNullElse(turn.speaker(), ""));
            }
            return true;
        });
        if (allowed.userId() != job.userId()) {
            // The original erasure covered one user's own text, and that user has left the space. So it runs in the
            // name of the job's user, an admin, and cuts only the words found in the former member's turns.
            return erasure(
                    ErasurePermissions.of(job.userId(), job.spaceId(), mark.scopes()),
                    ErasureTarget.ofQuotes(quotes),
                    false);
        }
        quotes.forEach(quote -> phrases.add(quote.words()));
        return erasure(
                allowed,
                target(allowed, hashed, spellings(hashed, phrases), replay.memories(), mark.sessionIds()),
                false);
    }

    /**
     * Builds what to erase. If a recovered phrase is just the text of an erased memory, the target names that memory
     * and drops the phrase. As a phrase, the text would erase more than the original erasure did.
     */
    private ErasureTarget target(
            ErasurePermissions allowed,
            HashedPhraseMatcher hashed,
            Set<String> phrases,
            List<MemoryId> erased,
            List<Long> sessions) {
        List<MemoryId> named = erased.stream()
                .filter(memory -> memories.wordings(List.of(memory)).stream()
                        .anyMatch(wording -> isAll(hashed.find(wording), wording)))
                .toList();
        PhraseMatcher wordings =
                PhraseMatcher.of(planner.wordings(allowed, new ErasureTarget(List.of(), List.of(), named, sessions)));
        return new ErasureTarget(
                phrases.stream()
                        .filter(phrase -> !isAll(wordings.find(phrase), phrase))
                        .toList(),
                List.of(),
                named,
                sessions);
    }

    /**
     * Returns each found text in the spelling whose hash was recorded, with or without spaces. It is put in upper case
     * so that it is not split as camel case: "aPart", found for the erased "a part", would also erase "apart". A text
     * with no such spelling is returned as it is.
     */
    static Set<String> spellings(HashedPhraseMatcher hashed, Set<String> found) {
        Set<String> spellings = new LinkedHashSet<>();
        for (String words : found) {
            List<String> erased = Stream.of(words, PhraseSpellings.spaced(words))
                    .map(spelling -> spelling.toUpperCase(Locale.ROOT))
                    .filter(spelling -> isAll(hashed.find(spelling), spelling))
                    .toList();
            spellings.addAll(erased.isEmpty() ? List.of(words) : erased);
        }
        return spellings;
    }

    private static boolean isAll(RemovedRanges found, String text) {
        return found.applyTo(text).strip().equals(RemovedRanges.PLACEHOLDER);
    }

    private static List<String> found(HashedPhraseMatcher hashed, String text) {
        return hashed.find(text).all().stream().map(range -> range.of(text)).toList();
    }

    private static AcceptedErasure erasure(ErasurePermissions allowed, ErasureTarget target, boolean everything) {
        return AcceptedErasure.confirmed(allowed, target, everything, Map.of());
    }
}
