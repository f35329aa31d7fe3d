package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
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

/** Works out what an erasure would remove, and changes nothing. Dry runs, erasures and their second scans all use it. */
@Singleton
class ErasurePlanner {
    static final int MAX_MATCHES = 100;

    /** About how much text is read at once. Matching and indexing take many times as much memory. */
    private static final int PAGE_BYTES = 1 << 20;

    /** The most that one transaction erases, so that it and the jobs that wait for it take only seconds. */
    private static final int PART_TURNS = 1_000;

    private static final int PART_CHARS = 2 << 20;

    /**
     * Turns that hold something to erase.
     *
     * @param stoppedAt the last turn that was read if there may be more, or else 0
     */
    record Scan(List<Long> turns, long stoppedAt) {}

    private final ErasableRowRepository boundsRepository;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final TurnSpanRepository spans;
    private final MemoryErasureRepository memories;
    private final ColumnScanner columnScanner;

    ErasurePlanner(
            ErasableRowRepository boundsRepository,
            TurnRepository archive,
            SessionRepository sessions,
            TurnSpanRepository spans,
            MemoryErasureRepository memories,
            ColumnScanner columnScanner) {

        this.boundsRepository = boundsRepository;
        this.archive = archive;
        this.sessions = sessions;
        this.spans = spans;
        this.memories = memories;
        this.columnScanner = columnScanner;
    }

    /** Scans all the turns within the bounds. This needs no lock. */
    Scan scan(ErasurePermissions bounds, ErasureTarget target, ErasureProgress done) {
        return scan(bounds, target, done, false);
    }

    /** Scans on from where the last part stopped, until it has found as much as one transaction should erase. */
    Scan scanPart(ErasurePermissions bounds, ErasureTarget target, ErasureProgress done) {
        return scan(bounds, target, done, true);
    }

    /** What erasing the target would take now. */
    ErasurePlan preview(ErasurePermissions bounds, ErasureTarget target) {
        return plan(bounds, target, ErasureProgress.NOTHING, scan(bounds, target, ErasureProgress.NOTHING));
    }

    ErasurePlan plan(ErasurePermissions bounds, ErasureTarget wanted, ErasureProgress done, Scan scan) {
        ErasureTarget target = inReach(bounds, wanted);
        PhraseMatcher phrases = PhraseMatcher.of(target.phrases());
        List<String> named = named(target, done);
        List<Session> whole = List.copyOf(
                sessions.find(bounds.visibility(), target.sessions()).values());
        TurnRewriter rewriter =
                new TurnRewriter(target, phrases.and(PhraseMatcher.of(named)), spans.ofMemories(target.memories()));

        Set<MemoryId> going = new HashSet<>(target.memories());
        List<Long> turns = new ArrayList<>();
        List<ErasureMatch> firstSpans = new ArrayList<>();
        Set<String> cutWords = new LinkedHashSet<>();
        int cuts = 0;
        for (List<Long> page : pages(bounds, scan.turns())) {
            List<Rewrite> rewrites = rewriter.of(read(bounds, page));
            going.addAll(restingOn(rewrites));
            cutWords.addAll(CopiedSentences.ofCuts(rewrites));
            for (Rewrite rewrite : rewrites) {
                turns.add(rewrite.turn().id());
                cuts += rewrite.cuts().all().size();
                rewrite.spans().stream()
                        .limit(MAX_MATCHES - firstSpans.size())
                        .forEach(span -> firstSpans.add(new ErasureMatch.OfTurn(
                                span, rewrite.turn().text().length())));
            }
        }
        going.addAll(memories.mergedInto(target.memories()));
        going.addAll(columnScanner.memories(bounds, phrases));
        Set<MemoryId> made = boundsRepository.memoriesAmong(
                bounds,
                whole.stream()
                        .flatMap(session -> boundsRepository.memoriesFrom(bounds, session, target.sessions()).stream())
                        .toList());
        going.addAll(made);
        going.retainAll(boundsRepository.memoriesAmong(bounds, going));

        List<String> echoes = Stream.of(
                        done.echoes(),
                        memories.wordings(going),
                        cutWords,
                        CopiedSentences.ofCards(union(named, memories.wordings(made))))
                .flatMap(Collection::stream)
                .distinct()
                .toList();
        going.addAll(boundsRepository.memoriesAmong(
                bounds, memories.secondary(columnScanner.memories(bounds, PhraseMatcher.of(echoes)))));
        if (scan.stoppedAt() != 0) {
            // Their evidence still has to lead to the turns of the later parts.
            target.memories().forEach(going::remove);
        }
        going.addAll(memories.adopters(going));
        return new ErasurePlan(
                memories.withOffspring(going),
                turns,
                cuts,
                firstSpans,
                visitor -> pages(bounds, turns).forEach(page -> visitor.accept(rewriter.of(read(bounds, page)))),
                whole,
                whole.stream()
                        .flatMap(session -> boundsRepository.turnsWithText(bounds, session).stream())
                        .toList(),
                named,
                echoes,
                phrases.and(PhraseMatcher.of(echoes)));
    }

    /** The wordings of the target's memories, and the sentences that go with them or are quoted. */
    List<String> wordings(ErasurePermissions bounds, ErasureTarget wanted) {
        ErasureTarget target = inReach(bounds, wanted);
        TurnRewriter rewriter =
                new TurnRewriter(target, PhraseMatcher.of(List.of()), spans.ofMemories(target.memories()));
        Set<String> wordings = new LinkedHashSet<>(memories.wordings(target.memories()));
        pages(bounds, rewriter.pointedAt())
                .forEach(page -> wordings.addAll(CopiedSentences.ofCuts(rewriter.of(read(bounds, page)))));
        return List.copyOf(wordings);
    }

    /** Finds the first memories and passages that may hold inflected or otherwise altered forms of the phrases. */
    List<ErasureMatch> nearForms(ErasurePermissions bounds, List<String> phrases) {
        if (phrases.isEmpty()) {
            return List.of();
        }
        PhraseVariantFinder forms = new PhraseVariantFinder(phrases);
        List<ErasureMatch> found = new ArrayList<>();
        boundsRepository
                .memoriesAmong(
                        bounds,
                        columnScanner.memories(bounds, text -> !forms.find(text).isEmpty()))
                .stream()
                .sorted(Comparator.comparingLong(MemoryId::value))
                .limit(MAX_MATCHES / 2)
                .forEach(memory -> found.add(new ErasureMatch.OfMemory(memory)));
        visit(bounds, 0, page -> {
            for (Turn turn : page) {
                forms.find(turn.text()).all().stream()
                        .limit(MAX_MATCHES - found.size())
                        .forEach(cut -> found.add(new ErasureMatch.OfTurn(
                                new Span(turn.id(), cut.start(), cut.end()),
                                turn.text().length())));
            }
            return found.size() < MAX_MATCHES;
        });
        return found;
    }

    private Scan scan(ErasurePermissions bounds, ErasureTarget wanted, ErasureProgress done, boolean part) {
        ErasureTarget target = inReach(bounds, wanted);
        PhraseMatcher phrases = PhraseMatcher.of(target.phrases()).and(PhraseMatcher.of(named(target, done)));
        if (phrases.isEmpty() && target.quotes().isEmpty()) {
            return new Scan(List.of(), 0);
        }
        TurnRewriter rewriter = new TurnRewriter(target, phrases, spans.ofMemories(target.memories()));
        List<Long> found = new ArrayList<>();
        AtomicLong chars = new AtomicLong();
        long stoppedAt = visit(bounds, part ? done.afterTurn() : 0, page -> {
            for (Rewrite rewrite : rewriter.of(page)) {
                found.add(rewrite.turn().id());
                chars.addAndGet(rewrite.turn().text().length());
            }
            return !part || (found.size() < PART_TURNS && chars.get() < PART_CHARS);
        });
        return new Scan(found, stoppedAt);
    }

    /** Passes pages of turns to the visitor. Returns the last id if the visitor stopped early, and else 0. */
    private long visit(ErasurePermissions bounds, long afterId, Predicate<List<Turn>> visitor) {
        long last = afterId;
        for (List<Long> ids = boundsRepository.turnsAfter(bounds, last);
                !ids.isEmpty();
                ids = boundsRepository.turnsAfter(bounds, last)) {
            for (List<Long> page : archive.split(ids, PAGE_BYTES)) {
                last = page.get(page.size() - 1);
                if (!visitor.test(read(bounds, page))) {
                    return last;
                }
            }
        }
        return 0;
    }

    private List<List<Long>> pages(ErasurePermissions bounds, List<Long> turnIds) {
        return archive.split(boundsRepository.turnsAmong(bounds, turnIds), PAGE_BYTES);
    }

    private List<Turn> read(ErasurePermissions bounds, List<Long> page) {
        return archive.turns(bounds.visibility(), page).values().stream()
                .sorted(Comparator.comparingLong(Turn::id))
                .toList();
    }

    private ErasureTarget inReach(ErasurePermissions bounds, ErasureTarget target) {
        return new ErasureTarget(
                target.phrases(),
                target.quotes(),
                List.copyOf(boundsRepository.memoriesAmong(bounds, target.memories())),
                target.sessions());
    }

    private List<String> named(ErasureTarget target, ErasureProgress done) {
        return union(done.named(), memories.wordings(target.memories()));
    }

    private List<MemoryId> restingOn(List<Rewrite> rewrites) {
        Map<Long, Rewrite> byTurn = rewrites.stream()
                .collect(Collectors.toMap(rewrite -> rewrite.turn().id(), rewrite -> rewrite));
        return spans.inTurns(byTurn.keySet()).stream()
                .filter(citation -> {
                    Rewrite rewrite =
                            Objects.requireNonNull(byTurn.get(citation.span().turnId()));
                    return MemoryEvidenceSelector.restsOn(
                            citation.content(), citation.span(), rewrite.turn().text(), rewrite.cuts());
                })
                .map(Citation::memory)
                .toList();
    }

    private static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
