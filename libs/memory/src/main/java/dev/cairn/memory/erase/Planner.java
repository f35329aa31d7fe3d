package dev.cairn.memory.erase;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.Cuts;
import dev.cairn.core.erasure.Phrases;
import dev.cairn.core.erasure.Reach;
import dev.cairn.core.erasure.Target;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.memory.erase.Plan.Rewrite;
import dev.cairn.store.Database;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.erasure.ErasedMemories;
import dev.cairn.store.erasure.ErasureOrders.Done;
import dev.cairn.store.erasure.Reaches;
import dev.cairn.store.erasure.Sweep;
import dev.cairn.store.erasure.TurnSpans;
import dev.cairn.store.erasure.TurnSpans.Citation;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what an erasure takes, and changes nothing. A dry run, the erasure and its second scan all ask here. */
@Singleton
class Planner {
    private static final int PAGE = 200;

    private final Database database;
    private final Reaches reaches;
    private final Archive archive;
    private final Sessions sessions;
    private final TurnSpans spans;
    private final ErasedMemories memories;
    private final Sweep sweep;

    Planner(
            Database database,
            Reaches reaches,
            Archive archive,
            Sessions sessions,
            TurnSpans spans,
            ErasedMemories memories,
            Sweep sweep) {
        this.database = database;
        this.reaches = reaches;
        this.archive = archive;
        this.sessions = sessions;
        this.spans = spans;
        this.memories = memories;
        this.sweep = sweep;
    }

    /** Reads the whole archive in reach, which needs no lock, and gives the turns that hold something to erase. */
    List<Long> scanArchive(Reach reach, Target target, Done done) {
        Phrases phrases = Phrases.of(target.phrases()).and(Phrases.of(named(target, done)));
        List<Long> found = new ArrayList<>();
        List<Long> page = phrases.isEmpty() ? List.of() : reaches.turns(reach, 0, PAGE);
        while (!page.isEmpty()) {
            archive.turns(reach.visibility(), page).values().stream()
                    .filter(turn -> rewrite(turn, phrases, Cuts.NONE).changes())
                    .forEach(turn -> found.add(turn.id()));
            page = reaches.turns(reach, page.get(page.size() - 1), PAGE);
        }
        return found;
    }

    /** Needs a transaction. {@code scanned} is what {@link #scanArchive} found. */
    Plan plan(Reach reach, Target target, Done done, List<Long> scanned) {
        Phrases phrases = Phrases.of(target.phrases());
        List<String> named = named(target, done);
        List<Session> whole =
                List.copyOf(sessions.find(reach.visibility(), target.sessions()).values());
        List<Rewrite> rewrites = rewrites(reach, target, phrases.and(Phrases.of(named)), scanned);

        Set<MemoryId> going = new HashSet<>(target.memories());
        going.addAll(memories.mergedInto(target.memories()));
        going.addAll(sweep.memories(reach, phrases));
        going.addAll(restingOn(rewrites));
        List<MemoryId> made = whole.stream()
                .flatMap(session -> memories.madeFrom(reach, session, target.sessions()).stream())
                .toList();
        going.addAll(made);
        List<String> echoes = Stream.of(
                        done.echoes(),
                        memories.wordings(going),
                        Echoes.ofCuts(rewrites),
                        Echoes.ofCards(union(named, memories.wordings(made))))
                .flatMap(List::stream)
                .distinct()
                .toList();
        going.addAll(memories.secondary(sweep.memories(reach, Phrases.of(echoes))));
        going.addAll(memories.adopters(going));

        return new Plan(
                memories.withOffspring(going),
                rewrites,
                whole,
                whole.stream()
                        .flatMap(session -> reaches.turnsWithText(session).stream())
                        .toList(),
                named,
                echoes,
                phrases.and(Phrases.of(echoes)));
    }

    /** What erasing the target would take now. Call it with no transaction open. */
    Plan preview(Reach reach, Target target) {
        List<Long> scanned = scanArchive(reach, target, Done.NOTHING);
        return database.inTransaction(() -> plan(reach, target, Done.NOTHING, scanned));
    }

    private List<String> named(Target target, Done done) {
        return union(done.named(), memories.wordings(target.memories()));
    }

    private List<Rewrite> rewrites(Reach reach, Target target, Phrases phrases, List<Long> scanned) {
        Map<Long, List<Citation>> cited = spans.ofMemories(target.memories()).stream()
                .collect(Collectors.groupingBy(citation -> citation.span().turnId()));
        Map<Long, List<Target.Quote>> quoted =
                target.quotes().stream().collect(Collectors.groupingBy(Target.Quote::turnId));
        Set<Long> ids = new HashSet<>(scanned);
        ids.addAll(cited.keySet());
        ids.addAll(quoted.keySet());
        return archive.turns(reach.visibility(), ids).values().stream()
                .filter(turn -> !target.sessions().contains(turn.sessionId()))
                .sorted(Comparator.comparingLong(Turn::id))
                .map(turn -> rewrite(
                        turn,
                        phrases,
                        Stream.concat(
                                        cited.getOrDefault(turn.id(), List.of()).stream()
                                                .map(citation -> Bearing.sentences(
                                                        citation.content(), citation.span(), turn.text())),
                                        quoted.getOrDefault(turn.id(), List.of()).stream()
                                                .map(quote -> quote.in(turn.text())))
                                .reduce(Cuts.NONE, Cuts::and)))
                .filter(Rewrite::changes)
                .toList();
    }

    private List<MemoryId> restingOn(List<Rewrite> rewrites) {
        Map<Long, Rewrite> byTurn = rewrites.stream()
                .collect(Collectors.toMap(rewrite -> rewrite.turn().id(), rewrite -> rewrite));
        return spans.inTurns(byTurn.keySet()).stream()
                .filter(citation -> {
                    Rewrite rewrite =
                            Objects.requireNonNull(byTurn.get(citation.span().turnId()));
                    return Bearing.restsOn(
                            citation.content(), citation.span(), rewrite.turn().text(), rewrite.cuts());
                })
                .map(Citation::memory)
                .toList();
    }

    private static Rewrite rewrite(Turn turn, Phrases phrases, Cuts more) {
        return new Rewrite(
                turn,
                phrases.find(turn.text()).and(more),
                turn.speaker() == null ? null : phrases.mask(turn.speaker()));
    }

    private static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
