package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.erasure.ErasurePlan.Rewrite;
import dev.cairn.domain.erasure.TurnSpanRepository.Citation;
import dev.cairn.domain.memories.MemoryErasureRepository;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out what an erasure would remove, and changes nothing. It is used for dry runs, for real erasures, and for the
 * scan that verifies an erasure afterwards.
 */
@Singleton
class ErasurePlanner {
    static final int MAX_MATCHES = 100;

    /** About this much text is read at once. It is small, since matching and indexing need many times as much RAM. */
    private static final int PAGE_BYTES = 1 << 20;

    /** One transaction erases at most this many turns, so that it blocks other jobs for only seconds. */
    private static final int PART_TURNS = 1_000;

    private static final int PART_CHARS = 2 << 20;

    /**
     * The ids of the turns that contain text to erase.
     *
     * @param stoppedAt the last turn that was read if the scan stopped early, and otherwise 0
     */
    record Scan(List<Long> turns, long stoppedAt) {}

    private final ErasableRowRepository erasableRows;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final TurnSpanRepository spans;
    private final MemoryErasureRepository memories;
    private final ColumnScanner columnScanner;

    ErasurePlanner(
            ErasableRowRepository erasableRows,
            TurnRepository archive,
            SessionRepository sessions,
            TurnSpanRepository spans,
            MemoryErasureRepository memories,
            ColumnScanner columnScanner) {

        this.erasableRows = erasableRows;
        this.archive = archive;
        this.sessions = sessions;
        this.spans = spans;
        this.memories = memories;
        this.columnScanner = columnScanner;
    }

    /** Scans all the erasable turns. This needs no lock. */
    Scan scan(ErasurePermissions allowed, ErasureTarget target, ErasureProgress done) {
        return scan(allowed, target, done, false);
    }

    /**
     * Scans the turns for one part of a large erasure. It starts where the previous part stopped, and stops once it has
     * found as much as one transaction should erase.
     */
    Scan scanPart(ErasurePermissions allowed, ErasureTarget target, ErasureProgress done) {
        return scan(allowed, target, done, true);
    }

    /** Scans all the erasable turns, and plans what is still to be erased after the given progress. */
    ErasurePlan plan(ErasurePermissions allowed, ErasureTarget target, ErasureProgress done) {
        return plan(allowed, target, done, scan(allowed, target, done));
    }

    ErasurePlan plan(ErasurePermissions allowed, ErasureTarget wanted, ErasureProgress done, Scan scan) {
        ErasureTarget target = permitted(allowed, wanted);
        PhraseMatcher phrases = PhraseMatcher.of(target.phrases());
        List<String> targetWordings = targetWordings(target, done);
        List<Session> whole = List.copyOf(
                sessions.find(allowed.visibility(), target.sessions()).values());
        TurnRewriter rewriter = new TurnRewriter(
                target, phrases.and(PhraseMatcher.of(targetWordings)), spans.ofMemories(target.memories()));

        Set<MemoryId> toErase = new HashSet<>(target.memories());
        List<Long> turns = new ArrayList<>();
        List<ErasureMatch> firstSpans = new ArrayList<>();
        Set<String> cutWords = new LinkedHashSet<>();
        int cuts = 0;
        for (List<Long> page : pages(allowed, scan.turns())) {
            List<Rewrite> rewrites = rewriter.of(read(allowed, page));
            toErase.addAll(dependentMemories(rewrites));
            cutWords.addAll(CopiedSentences.ofCuts(rewrites));
            for (Rewrite rewrite : rewrites) {
                turns.add(rewrite.turn().id());
                cuts += rewrite.cuts().all().size();
                rewrite.cuts().all().stream()
                        .limit(MAX_MATCHES - firstSpans.size())
                        .forEach(cut -> firstSpans.add(ErasureMatch.of(rewrite.turn(), cut)));
            }
        }
        // Next come the memories that were merged into a named one, contain a phrase, or came from an erased session.
        toErase.addAll(memories.mergedInto(target.memories()));
        toErase.addAll(columnScanner.memories(allowed, phrases));
        Set<MemoryId> made = erasableRows.memoriesAmong(
                allowed,
                whole.stream()
                        .flatMap(session -> erasableRows.memoriesFrom(allowed, session, target.sessions()).stream())
                        .toList());
        toErase.addAll(made);
        toErase.retainAll(erasableRows.memoriesAmong(allowed, toErase));

        // The erased text may also have been copied into other memories, such as summaries and episode cards.
        List<String> removedWordings = Stream.of(
                        done.removedWordings(),
                        memories.wordings(toErase),
                        cutWords,
                        CopiedSentences.ofCards(union(targetWordings, memories.wordings(made))))
                .flatMap(Collection::stream)
                .distinct()
                .toList();
        toErase.addAll(erasableRows.memoriesAmong(
                allowed,
                memories.derivedOrInactive(columnScanner.memories(allowed, PhraseMatcher.of(removedWordings)))));
        if (scan.stoppedAt() != 0) {
            // Keep the memories that the request named until the erasure's last part. Later parts need their evidence
            // to find the sentences to cut.
            target.memories().forEach(toErase::remove);
        }
        toErase.addAll(memories.teamMemoriesWithCopiedText(toErase));
        return new ErasurePlan(
                memories.withAcceptedCandidates(toErase),
                turns,
                cuts,
                firstSpans,
                () -> pages(allowed, turns).stream()
                        .map(page -> rewriter.of(read(allowed, page)))
                        .iterator(),
                whole,
                whole.stream()
                        .flatMap(session -> erasableRows.turnsWithText(allowed, session).stream())
                        .toList(),
                targetWordings,
                removedWordings,
                phrases.and(PhraseMatcher.of(removedWordings)));
    }

    /** Lists the texts of the target's memories, and the sentences that those memories cite or the target quotes. */
    List<String> wordings(ErasurePermissions allowed, ErasureTarget wanted) {
        ErasureTarget target = permitted(allowed, wanted);
        TurnRewriter rewriter =
                new TurnRewriter(target, PhraseMatcher.of(List.of()), spans.ofMemories(target.memories()));
        Set<String> wordings = new LinkedHashSet<>(memories.wordings(target.memories()));
        pages(allowed, rewriter.pointedAt())
                .forEach(page -> wordings.addAll(CopiedSentences.ofCuts(rewriter.of(read(allowed, page)))));
        return List.copyOf(wordings);
    }

    /** Finds the first memories and passages that may hold inflected or otherwise altered forms of the phrases. */
    List<ErasureMatch> phraseVariants(ErasurePermissions allowed, List<String> phrases) {
        if (phrases.isEmpty()) {
            return List.of();
        }
        PhraseVariantFinder forms = new PhraseVariantFinder(phrases);
        List<ErasureMatch> found = new ArrayList<>();
        erasableRows
                .memoriesAmong(
                        allowed,
                        columnScanner.memories(
                                allowed, text -> !forms.find(text).isEmpty()))
                .stream()
                .sorted(Comparator.comparingLong(MemoryId::value))
                .limit(MAX_MATCHES / 2)
                .forEach(memory -> found.add(new ErasureMatch.OfMemory(memory)));
        forEachPage(allowed, 0, page -> {
            for (Turn turn : page) {
                forms.find(turn.text()).all().stream()
                        .limit(MAX_MATCHES - found.size())
                        .forEach(cut -> found.add(ErasureMatch.of(turn, cut)));
            }
            return found.size() < MAX_MATCHES;
        });
        return found;
    }

    private Scan scan(ErasurePermissions allowed, ErasureTarget wanted, ErasureProgress done, boolean part) {
        ErasureTarget target = permitted(allowed, wanted);
        PhraseMatcher phrases = PhraseMatcher.of(target.phrases()).and(PhraseMatcher.of(targetWordings(target, done)));
        if (phrases.isEmpty() && target.quotes().isEmpty()) {
            return new Scan(List.of(), 0);
        }
        TurnRewriter rewriter = new TurnRewriter(target, phrases, spans.ofMemories(target.memories()));
        List<Long> found = new ArrayList<>();
        AtomicLong chars = new AtomicLong();
        long stoppedAt = forEachPage(allowed, part ? done.afterTurn() : 0, page -> {
            for (Rewrite rewrite : rewriter.of(page)) {
                found.add(rewrite.turn().id());
                chars.addAndGet(rewrite.turn().text().length());
            }
            return !part || (found.size() < PART_TURNS && chars.get() < PART_CHARS);
        });
        return new Scan(found, stoppedAt);
    }

    /**
     * Passes the erasable turns to the visitor, a page at a time, until it returns false. Returns the id of the last
     * turn visited in that case, and otherwise 0.
     */
    long forEachPage(ErasurePermissions allowed, long afterId, Predicate<List<Turn>> visitor) {
        long last = afterId;
        for (List<Long> ids = erasableRows.turnsAfter(allowed, last);
                !ids.isEmpty();
                ids = erasableRows.turnsAfter(allowed, last)) {
            for (List<Long> page : archive.split(ids, PAGE_BYTES)) {
                last = page.get(page.size() - 1);
                if (!visitor.test(read(allowed, page))) {
                    return last;
                }
            }
        }
        return 0;
    }

    private List<List<Long>> pages(ErasurePermissions allowed, List<Long> turnIds) {
        return archive.split(erasableRows.turnsAmong(allowed, turnIds), PAGE_BYTES);
    }

    private List<Turn> read(ErasurePermissions allowed, List<Long> page) {
        return archive.turns(allowed.visibility(), page).values().stream()
                .sorted(Comparator.comparingLong(Turn::id))
                .toList();
    }

    private ErasureTarget permitted(ErasurePermissions allowed, ErasureTarget target) {
        return new ErasureTarget(
                target.phrases(),
                target.quotes(),
                List.copyOf(erasableRows.memoriesAmong(allowed, target.memories())),
                target.sessions());
    }

    private List<String> targetWordings(ErasureTarget target, ErasureProgress done) {
        return union(done.targetWordings(), memories.wordings(target.memories()));
    }

    private List<MemoryId> dependentMemories(List<Rewrite> rewrites) {
        Map<Long, Rewrite> byTurn = rewrites.stream()
                .collect(Collectors.toMap(rewrite -> rewrite.turn().id(), rewrite -> rewrite));
        return spans.inTurns(byTurn.keySet()).stream()
                .filter(citation -> {
                    Rewrite rewrite =
                            Objects.requireNonNull(byTurn.get(citation.span().turnId()));
                    return MemoryEvidenceSelector.dependsOn(
                            citation.content(), citation.span(), rewrite.turn().text(), rewrite.cuts());
                })
                .map(Citation::memory)
                .toList();
    }

    private static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
