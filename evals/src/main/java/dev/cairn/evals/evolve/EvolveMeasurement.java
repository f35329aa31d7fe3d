package dev.cairn.evals.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.evolve.SyntheticMemories.Entry;
import dev.cairn.evals.evolve.SyntheticMemories.Form;
import dev.cairn.evals.evolve.SyntheticMemories.Group;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.formats.export.MemoryItem;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Loads synthetic memories (entries) into a new scope, and runs evolve on it, which merges duplicates and demotes stale
 * memories. It then counts what the run changed.
 */
final class EvolveMeasurement {
    private static final int MAX_QUESTIONS = 200;
    private static final Duration OLD = Duration.ofDays(400);

    /**
     * Counts what the run did to the entries of one {@link Form}.
     *
     * @param merged the entries that were merged with their original (the plain entry of the same fact), by archiving
     *     one of the two
     * @param waiting the entries in a proposed merge that waits for a person's review
     * @param found the entries that a search returned before the run, which Cairn counts as a use
     */
    record Tally(Group group, Form form, int planted, int merged, int waiting, int flagged, int lowered, int found) {}

    /** Holds the outcome of one run. {@code strayMerges} counts the merges that joined memories of different facts. */
    record Result(
            int memories,
            double seconds,
            double unchangedSeconds,
            int questions,
            int foundBefore,
            int foundAfter,
            int strayMerges,
            Map<String, Long> proposals,
            List<Tally> forms) {
        int sum(Group group, ToIntFunction<Tally> count) {
            return forms.stream()
                    .filter(tally -> tally.group() == group)
                    .mapToInt(count)
                    .sum();
        }
    }

    private final CairnClient api;
    private final SyntheticMemories store;
    private final String scope;
    private final ProgressLog progress;
    private final Set<String> returned = new HashSet<>();

    EvolveMeasurement(CairnClient api, SyntheticMemories store, String name, ProgressLog progress) {
        this.api = api;
        this.store = store;
        this.scope = "agent:" + name;
        this.progress = progress;
    }

    /**
     * Loads the entries through an import, because an import keeps their dates and use counts and does not deduplicate
     * them.
     */
    EvolveMeasurement load() {
        progress.say("Loading " + store.entries().size() + " memories into " + scope);
        JsonNode result = api.await(api.sendImport(
                CairnClient.export(scope, store.entries().stream().map(this::item))));
        if (result.at("/added/memory").asInt() != store.entries().size()) {
            throw CairnException.unavailable("load_failed", "The import did not add every memory: " + result);
        }
        return this;
    }

    Result measure() {
        List<Entry> questions = questions();
        int before = found(questions);
        Set<String> used = Set.copyOf(returned);
        progress.say("Evolving " + scope);
        double seconds = timedRun();
        double unchanged = timedRun();
        List<JsonNode> proposals = api.list("/proposals?limit=1000&scope=" + scope);
        return new Result(
                store.entries().size(),
                seconds,
                unchanged,
                questions.size(),
                before,
                found(questions),
                (int) proposals.stream()
                        .filter(proposal -> label(proposal).equals("merge promoted"))
                        .filter(proposal -> keys(proposal)
                                        .map(key -> key.replaceFirst("^(fact-\\d+).*", "$1"))
                                        .distinct()
                                        .count()
                                > 1)
                        .count(),
                proposals.stream()
                        .collect(Collectors.groupingBy(EvolveMeasurement::label, TreeMap::new, Collectors.counting())),
                tallies(proposals, used));
    }

    private MemoryItem item(Entry entry) {
        Form form = entry.form();
        Instant said = Instant.now().minus(form.isOld() ? OLD : Duration.ofDays(1));
        Claim claim = Claim.of(entry.text())
                .ofKind(form == Form.OLD_CONSTRAINT ? Kind.CONSTRAINT : Kind.FACT)
                .inTier(form == Form.OLD_AND_PINNED ? Tier.PINNED : Tier.NORMAL);
        boolean used = form == Form.OLD_AND_USED;
        return new MemoryItem(
                entry.key(),
                new Scope(scope),
                entry.key(),
                MemoryStatus.ACTIVE,
                Confidence.HIGH.value(),
                new MemoryItem.Lifecycle(false, false, said, said, null, used ? 1 : 0, used ? said : null, List.of()),
                List.of(MemoryItem.State.of(claim, said)));
    }

    /**
     * Chooses the entries to search for. Half are copies or variants of another entry, where a wrong merge would do
     * harm, and half are ordinary entries.
     */
    private List<Entry> questions() {
        int each = Math.min(MAX_QUESTIONS, store.entries().size() / 10) / 2;
        return Stream.concat(
                        store.entries().stream()
                                .filter(entry -> entry.form().hasOriginal())
                                .limit(each),
                        store.entries().stream()
                                .filter(entry -> entry.form() == Form.PLAIN)
                                .limit(each))
                .toList();
    }

    /**
     * Counts the entries that a search finds. For most entries, any memory of the same fact counts. A near miss differs
     * from its original in meaning, so both must be returned.
     */
    private int found(List<Entry> questions) {
        int found = 0;
        for (Entry entry : questions) {
            List<String> keys = api.search(scope, entry.fact().question())
                    .path("hits")
                    .valueStream()
                    .map(hit -> hit.path("key").asText())
                    .toList();
            returned.addAll(keys);
            boolean answered = entry.form().group() == Group.NEAR_MISS
                    ? keys.containsAll(List.of(entry.key(), entry.originalKey()))
                    : keys.stream().anyMatch(key -> (key + "-").startsWith(entry.originalKey() + "-"));
            found += answered ? 1 : 0;
        }
        return found;
    }

    /**
     * Returns the seconds that evolving takes. One run flags only a limited number of memories for review, so runs are
     * repeated until one stays under that limit. Otherwise the time for a large scope would cover only part of the
     * work.
     */
    private double timedRun() {
        Stopwatch watch = new Stopwatch();
        JsonNode result;
        do {
            result = api.evolve(scope);
        } while (result.path("skipped").findValuesAsText("code").contains("flag_limit"));
        return watch.seconds();
    }

    private List<Tally> tallies(List<JsonNode> proposals, Set<String> used) {
        Map<String, Set<String>> keysByLabel = proposals.stream()
                .collect(Collectors.groupingBy(
                        EvolveMeasurement::label, Collectors.flatMapping(EvolveMeasurement::keys, Collectors.toSet())));
        Map<Form, List<Entry>> byForm =
                store.entries().stream().collect(Collectors.groupingBy(Entry::form, TreeMap::new, Collectors.toList()));
        byForm.remove(Form.PLAIN);
        return byForm.entrySet().stream()
                .map(form -> new Tally(
                        form.getKey().group(),
                        form.getKey(),
                        form.getValue().size(),
                        countWithKeyIn(form.getValue(), keysByLabel.getOrDefault("merge promoted", Set.of())),
                        countWithKeyIn(form.getValue(), keysByLabel.getOrDefault("merge needs_review", Set.of())),
                        countWithKeyIn(form.getValue(), keysByLabel.getOrDefault("flag promoted", Set.of())),
                        countWithKeyIn(form.getValue(), keysByLabel.getOrDefault("lower promoted", Set.of())),
                        countWithKeyIn(form.getValue(), used)))
                .toList();
    }

    private static int countWithKeyIn(List<Entry> entries, Set<String> keys) {
        return (int) entries.stream()
                .filter(entry -> keys.contains(entry.key()) || keys.contains(entry.originalKey()))
                .count();
    }

    private static String label(JsonNode proposal) {
        return proposal.path("kind").asText() + " " + proposal.path("status").asText();
    }

    private static Stream<String> keys(JsonNode proposal) {
        return proposal.path("changes")
                .valueStream()
                .map(change -> change.path("key").asText());
    }
}
