package dev.cairn.evals.faults;

import dev.cairn.evals.faults.ClientWrite.Erase;
import dev.cairn.evals.faults.ClientWrite.Remember;
import dev.cairn.evals.faults.ClientWrite.Say;
import dev.cairn.evals.faults.Violation.Kind;
import dev.cairn.evals.scratch.LlmScript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares what a server has stored with the writes that it acknowledged, and lists the differences without calling the
 * server.
 */
final class DurabilityChecker {
    /** Only a client's request creates these kinds of job, so each such job must match an acknowledged write. */
    private static final Set<String> REQUESTED = Set.of("memory", "conversation", "erasure");

    private static final String UNUSABLE_REPLY = "llm_reply_unusable";

    private final List<AcknowledgedWrite> writes;
    private final StoredState stored;
    private final Set<String> erased = new HashSet<>();
    private final Map<String, StoredState.Job> jobs = new HashMap<>();
    private final List<Violation> violations = new ArrayList<>();

    private DurabilityChecker(List<AcknowledgedWrite> writes, StoredState stored) {
        this.writes = writes;
        this.stored = stored;
        writes(Erase.class).forEach(erase -> erased.add(erase.subject()));
        stored.jobs().forEach(job -> jobs.put(job.id(), job));
    }

    /**
     * Returns the violations found in one user's data.
     *
     * @param writes the user's writes, in the order in which they were acknowledged for each key and each session
     */
    static List<Violation> check(List<AcknowledgedWrite> writes, StoredState stored) {
        DurabilityChecker checker = new DurabilityChecker(writes, stored);
        checker.checkMemories();
        checker.checkTurns();
        checker.checkDistillation();
        checker.checkJobs();
        checker.checkErasures();
        stored.indexFaults().forEach(fault -> checker.report(Kind.INDEX, fault));
        return checker.violations;
    }

    private void checkMemories() {
        Map<String, List<String>> wanted = new LinkedHashMap<>();
        Map<String, Remember> latest = new HashMap<>();
        for (AcknowledgedWrite acknowledged : writes) {
            if (acknowledged.write() instanceof Remember write && !erased.contains(write.subject())) {
                List<String> versions = wanted.computeIfAbsent(write.key(), key -> new ArrayList<>());
                versions.add(write.content());
                latest.put(write.subject(), write);
                // Check the order of the writes by the version number that each job reported. The memory's history
                // cannot show it, because the history is sorted by when each write was accepted, not by when it was
                // applied.
                StoredState.Job job = jobs.get(acknowledged.jobId());
                if (job != null && job.status().equals("succeeded") && job.version() != versions.size()) {
                    report(
                            Kind.OUT_OF_ORDER,
                            "write " + versions.size() + " of " + write.key() + " made version " + job.version());
                }
            }
        }
        wanted.forEach((key, versions) -> compare(
                key,
                versions,
                stored.memories().stream()
                        .filter(memory ->
                                memory.key().equals(key) && memory.status().equals("active"))
                        .flatMap(memory -> memory.versions().stream())
                        .toList()));
        stored.found().forEach((subject, texts) -> {
            Remember write = latest.get(subject);
            if (write != null && !texts.contains(write.content())) {
                report(Kind.INDEX, "search does not find the latest version of " + write.key());
            }
        });
    }

    /** Compares each session's stored turns with those that were sent. An erased turn is compared by its id alone. */
    private void checkTurns() {
        Map<String, List<Say>> wanted = new LinkedHashMap<>();
        stored.sessions().keySet().forEach(session -> wanted.put(session, new ArrayList<>()));
        writes(Say.class)
                .distinct()
                .forEach(say -> wanted.computeIfAbsent(say.session(), session -> new ArrayList<>())
                        .add(say));
        wanted.forEach((session, said) -> {
            List<String> cut = said.stream()
                    .filter(say -> erased.contains(say.subject()))
                    .map(Say::turn)
                    .toList();
            compare(
                    session,
                    said.stream()
                            .map(say -> cut.contains(say.turn()) ? say.turn() : say.turn() + " " + say.content())
                            .toList(),
                    stored.sessions().getOrDefault(session, List.of()).stream()
                            .map(turn -> cut.contains(turn.id()) ? turn.id() : turn.id() + " " + turn.content())
                            .toList());
        });
    }

    /**
     * Checks that each turn that should become a memory became exactly one. Cairn must catch up by itself after an LLM
     * outage, so a missing memory is allowed only if a job failed because the LLM's replies stayed unusable.
     */
    private void checkDistillation() {
        List<String> claims = stored.memories().stream()
                .flatMap(memory -> memory.versions().stream())
                .toList();
        boolean catchUpGaveUp = stored.jobs().stream()
                .anyMatch(job -> job.kind().equals("distillation") && UNUSABLE_REPLY.equals(job.error()));
        for (AcknowledgedWrite acknowledged : writes) {
            if (acknowledged.write() instanceof Say say
                    && say.content().contains(LlmScript.WORTH_KEEPING)
                    && !erased.contains(say.subject())) {
                StoredState.Job job = jobs.get(acknowledged.jobId());
                boolean excused = job != null
                        && job.status().equals("failed")
                        && (catchUpGaveUp || UNUSABLE_REPLY.equals(job.error()));
                int copies = Collections.frequency(claims, say.content());
                if (copies > 1 || (copies == 0 && !excused)) {
                    report(
                            copies > 1 ? Kind.REPEATED : Kind.LOST,
                            say.session() + " " + say.turn() + " was distilled into " + copies + " memories");
                }
            }
        }
    }

    private void checkJobs() {
        Map<String, ClientWrite> asked = new HashMap<>();
        for (AcknowledgedWrite acknowledged : writes) {
            if (acknowledged.jobId() != null) {
                asked.put(acknowledged.jobId(), acknowledged.write());
                if (!jobs.containsKey(acknowledged.jobId())) {
                    report(Kind.LOST, "job " + acknowledged.jobId() + " of " + acknowledged.write());
                }
            }
        }
        for (StoredState.Job job : stored.jobs()) {
            ClientWrite write = asked.get(job.id());
            // A write's job is expected to fail if its subject was erased while the job was still queued.
            boolean overtaken = write instanceof Remember remember
                    && erased.contains(remember.subject())
                    && "draft_not_found".equals(job.error());
            if (write == null && REQUESTED.contains(job.kind())) {
                report(Kind.REPEATED, "no acknowledgement names " + job);
            }
            if (!job.status().matches("succeeded|failed")) {
                report(Kind.STUCK, job.toString());
            } else if (job.status().equals("failed")) {
                if (!overtaken && !String.valueOf(job.error()).startsWith("llm_")) {
                    report(Kind.FAILED, job.toString());
                }
            } else if (write instanceof Erase && !job.verified()) {
                report(Kind.FAILED, "the receipt is not verified: " + job);
            }
        }
    }

    private void checkErasures() {
        Stream.of(
                        stored.memories().stream().map(memory -> memory.key() + " " + memory.versions()),
                        stored.sessions().values().stream()
                                .flatMap(List::stream)
                                .map(StoredState.Turn::content),
                        stored.found().values().stream().flatMap(List::stream))
                .flatMap(texts -> texts)
                .filter(text -> erased.stream().anyMatch(text::contains))
                .distinct()
                .forEach(text -> report(Kind.RETURNED, text));
    }

    private void compare(String where, List<String> wanted, List<String> actual) {
        int before = violations.size();
        wanted.stream().filter(text -> !actual.contains(text)).forEach(text -> report(Kind.LOST, where + ": " + text));
        for (String text : actual.stream().distinct().toList()) {
            if (!wanted.contains(text)) {
                report(Kind.NEVER_WRITTEN, where + ": " + text);
            } else if (Collections.frequency(actual, text) > 1) {
                report(Kind.REPEATED, where + ": " + text);
            }
        }
        if (violations.size() == before && !wanted.equals(actual)) {
            report(Kind.OUT_OF_ORDER, where + " holds " + actual);
        }
    }

    private <T extends ClientWrite> Stream<T> writes(Class<T> type) {
        return writes.stream()
                .map(AcknowledgedWrite::write)
                .filter(type::isInstance)
                .map(type::cast);
    }

    private void report(Kind kind, String detail) {
        violations.add(new Violation(kind, detail));
    }
}
