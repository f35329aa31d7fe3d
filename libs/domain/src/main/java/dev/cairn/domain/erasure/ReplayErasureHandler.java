package dev.cairn.domain.erasure;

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
import dev.cairn.store.archive.TurnRepository;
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
 * Erases again what a restored backup has brought back. `cairn restore` queues these jobs from what the replaced database
 * knew, which is ids and the keyed hashes of phrases. This finds the words by their hashes, and an ordinary erasure follows.
 */
@Singleton
class ReplayErasureHandler implements JobHandler {
    /**
     * The job's input. It names a recorded erasure with the memories that it removed, or a whole scope, or memories and
     * sessions.
     */
    record Replay(@Nullable Mark mark, @Nullable Scope wholeScope, List<MemoryId> memories, List<Long> sessions) {
        Replay {
            memories = Objects.requireNonNullElse(memories, List.of());
            sessions = Objects.requireNonNullElse(sessions, List.of());
        }
    }

    private final ErasureRequestRepository erasures;
    private final ErasableRowRepository reach;
    private final ErasurePlanner planner;
    private final ColumnScanner columns;
    private final MemoryErasureRepository memories;
    private final TurnRepository archive;
    private final ErasureMarkRepository marks;

    ReplayErasureHandler(
            ErasureRequestRepository erasures,
            ErasableRowRepository reach,
            ErasurePlanner planner,
            ColumnScanner columns,
            MemoryErasureRepository memories,
            TurnRepository archive,
            ErasureMarkRepository marks) {
        this.erasures = erasures;
        this.reach = reach;
        this.planner = planner;
        this.columns = columns;
        this.memories = memories;
        this.archive = archive;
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
        ErasurePermissions bounds = mark.authorId() == null
                ? new ErasurePermissions(job.userId(), space, space, mark.scopes(), false, List.of(), null)
                : new ErasurePermissions(mark.authorId(), space, List.of(), mark.scopes(), false, space, null);
        HashedPhraseMatcher hashed = marks.restore(job.spaceId(), mark);
        Set<String> phrases = new LinkedHashSet<>();
        List<Quote> quotes = new ArrayList<>();
        Consumer<String> reader = text -> phrases.addAll(found(hashed, text));
        columns.read(bounds, reader);
        for (List<Long> ids = reach.turnsAfter(bounds, 0);
                !ids.isEmpty();
                ids = reach.turnsAfter(bounds, ids.get(ids.size() - 1))) {
            archive.pages(bounds.visibility(), ids).flatMap(List::stream).forEach(turn -> {
                found(hashed, turn.text()).forEach(words -> quotes.add(new Quote(turn.id(), words)));
                reader.accept(Objects.requireNonNullElse(turn.speaker(), ""));
            });
        }
        if (bounds.userId() != job.userId()) {
            // Whoever erased their own words here has left since. An admin takes them out of that person's turns alone.
            return erasure(
                    ErasurePermissions.of(job.userId(), job.spaceId(), mark.scopes()),
                    ErasureTarget.ofQuotes(quotes),
                    false);
        }
        quotes.forEach(quote -> phrases.add(quote.words()));
        return erasure(
                bounds,
                target(bounds, hashed, spellings(hashed, phrases), replay.memories(), mark.sessionIds()),
                false);
    }

    /**
     * Builds the target. Phrases that are only the text of an erased memory become that memory again, since as phrases
     * they would erase more than the original did.
     */
    private ErasureTarget target(
            ErasurePermissions bounds,
            HashedPhraseMatcher hashed,
            Set<String> phrases,
            List<MemoryId> erased,
            List<Long> sessions) {
        List<MemoryId> named = erased.stream()
                .filter(memory -> memories.wordings(List.of(memory)).stream()
                        .anyMatch(wording -> isAll(hashed.find(wording), wording)))
                .toList();
        PhraseMatcher wordings =
                PhraseMatcher.of(planner.wordings(bounds, new ErasureTarget(List.of(), List.of(), named, sessions)));
        return new ErasureTarget(
                phrases.stream()
                        .filter(phrase -> !isAll(wordings.find(phrase), phrase))
                        .toList(),
                List.of(),
                named,
                sessions);
    }

    /**
     * The found words in those spellings that were erased, without their humps. As a phrase, the "aPart" that "a part"
     * found would also take "apart".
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

    private static AcceptedErasure erasure(ErasurePermissions bounds, ErasureTarget target, boolean everything) {
        return new AcceptedErasure(
                bounds, target, null, false, true, false, everything, Map.of(), ErasureProgress.NOTHING);
    }
}
