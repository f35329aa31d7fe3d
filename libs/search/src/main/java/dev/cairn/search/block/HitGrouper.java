package dev.cairn.search.block;

import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.search.Hit;
import dev.cairn.search.SearchResult;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Groups hits for reading: a memory with the turns that it cites, and other turns by session and day. */
final class HitGrouper {
    /**
     * Hits that are shown together: a memory and the turns that it cites or, if {@code memory} is null, turns of one
     * session and day. The turns are in the order in which they were said.
     */
    record HitGroup(Hit.@Nullable OfMemory memory, List<Hit.OfTurn> turns) {}

    private record SessionDay(long archiveId, LocalDate day, SpaceAndAuthor byline) {}

    private HitGrouper() {}

    /** Returns the memories' groups in rank order, followed by the sessions' groups from the oldest to the newest. */
    static List<HitGroup> of(List<Hit> hits, ZoneId zone) {
        List<Hit.OfMemory> memories = SearchResult.only(Hit.OfMemory.class, hits);
        Map<Object, HitGroup> bundles = new LinkedHashMap<>();
        for (Hit hit : hits) {
            if (hit instanceof Hit.OfMemory memory) {
                bundles.putIfAbsent(memory.memoryId(), new HitGroup(memory, new ArrayList<>()));
            } else if (hit instanceof Hit.OfTurn turn) {
                Optional<Hit.OfMemory> citing =
                        memories.stream().filter(memory -> memory.cites(turn)).findFirst();
                Object key = citing.isPresent()
                        ? citing.get().memoryId()
                        : new SessionDay(turn.archiveId(), LocalDate.ofInstant(turn.at(), zone), turn.byline());
                bundles.computeIfAbsent(key, unused -> new HitGroup(citing.orElse(null), new ArrayList<>()))
                        .turns()
                        .add(turn);
            }
        }
        bundles.values()
                .forEach(bundle -> bundle.turns()
                        .sort(Comparator.comparingLong(Hit.OfTurn::archiveId)
                                .thenComparingInt(Hit.OfTurn::line)
                                .thenComparingInt(Hit.OfTurn::start)));
        return bundles.values().stream()
                .sorted(Comparator.comparing(bundle ->
                        bundle.memory() == null ? bundle.turns().get(0).at() : Instant.MIN))
                .toList();
    }
}
