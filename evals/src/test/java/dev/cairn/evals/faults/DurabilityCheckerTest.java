package dev.cairn.evals.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.faults.ClientWrite.Erase;
import dev.cairn.evals.faults.ClientWrite.Remember;
import dev.cairn.evals.faults.ClientWrite.Say;
import dev.cairn.evals.faults.StoredState.Job;
import dev.cairn.evals.faults.StoredState.Memory;
import dev.cairn.evals.faults.StoredState.Turn;
import dev.cairn.evals.faults.Violation.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each test spoils one thing in a faithful record. */
class DurabilityCheckerTest {
    private static final Say KEPT = new Say("otter", "chat", "t0", "The otter prefers clams.");
    private static final Say ERASED = new Say("heron", "chat", "t1", "The heron prefers eels.");

    private final List<AcknowledgedWrite> writes = new ArrayList<>(List.of(
            new AcknowledgedWrite(new Remember("otter", "first", false), "w1"),
            new AcknowledgedWrite(new Remember("otter", "edited", true), null),
            new AcknowledgedWrite(new Remember("otter", "last", false), "w3"),
            new AcknowledgedWrite(new Remember("heron", "The heron nests.", false), "overtaken"),
            new AcknowledgedWrite(KEPT, "s0"),
            new AcknowledgedWrite(ERASED, "s1"),
            new AcknowledgedWrite(new Erase("heron"), "erase"),
            new AcknowledgedWrite(ERASED, "again")));
    private final List<String> versions = new ArrayList<>(List.of("first", "edited", "last"));
    private final Memory distilled = new Memory("made-up", "active", List.of(KEPT.content()));
    private final List<Memory> memories =
            new ArrayList<>(List.of(new Memory("about-otter", "active", versions), distilled));
    private final List<Turn> turns =
            new ArrayList<>(List.of(new Turn("t0", KEPT.content()), new Turn("t1", "The [erased] prefers eels.")));
    private final List<Job> jobs = new ArrayList<>(List.of(
            done("w1", "memory", 1),
            done("w3", "memory", 3),
            failed("overtaken", "memory", "draft_not_found"),
            done("s0", "conversation", 0),
            done("s1", "conversation", 0),
            done("again", "conversation", 0),
            done("erase", "erasure", 0),
            done("follow-up", "propagation", 0)));
    private final Map<String, List<String>> found = new HashMap<>(Map.of("otter", List.of("last"), "heron", List.of()));
    private final List<String> indexFaults = new ArrayList<>();

    @Test
    void aFaithfulRecordPasses() {
        assertThat(broken()).isEmpty();
    }

    @Test
    void aDroppedVersionOrTurnIsLost() {
        versions.remove("edited");
        turns.remove(1);
        assertThat(broken()).containsExactly(Kind.LOST, Kind.LOST);
    }

    @Test
    void aJobThatHasVanishedIsLost() {
        jobs.removeIf(job -> job.id().equals("again"));
        assertThat(broken()).containsExactly(Kind.LOST);
    }

    @Test
    void aSecondEffectIsFoundEvenWhereItChangedNothing() {
        versions.add("last");
        turns.add(turns.get(0));
        memories.add(distilled);
        jobs.add(done("unacknowledged", "memory", 3));
        assertThat(broken()).hasSize(4).containsOnly(Kind.REPEATED);
    }

    @Test
    void swappedVersionsOrTurnsAreOutOfOrder() {
        Collections.swap(versions, 0, 1);
        Collections.swap(turns, 0, 1);
        assertThat(broken()).containsExactly(Kind.OUT_OF_ORDER, Kind.OUT_OF_ORDER);
    }

    @Test
    void writesThatRanOutOfOrderAreFoundThoughTheHistoryReadsWell() {
        replace(done("w1", "memory", 3));
        assertThat(broken()).containsExactly(Kind.OUT_OF_ORDER);
    }

    @Test
    void aVersionThatNobodyWroteIsFound() {
        versions.add("invented");
        assertThat(broken()).containsExactly(Kind.NEVER_WRITTEN);
    }

    @Test
    void erasedWordsAreFoundInTurnsMemoriesAndSearch() {
        turns.set(1, new Turn("t1", ERASED.content()));
        memories.add(new Memory("late", "candidate", List.of("The heron nests.")));
        found.put("heron", List.of("heron"));
        assertThat(broken()).hasSize(3).containsOnly(Kind.RETURNED);
    }

    @Test
    void unfinishedFailedAndUnverifiedJobsAreReported() {
        replace(new Job("follow-up", "propagation", "retrying", null, 0, false));
        replace(failed("w3", "memory", "draft_not_found"));
        replace(new Job("erase", "erasure", "succeeded", null, 0, false));
        assertThat(broken()).containsExactly(Kind.STUCK, Kind.FAILED, Kind.FAILED);
    }

    @Test
    void anUndistilledTurnIsExcusedByUnusableRepliesButNotByAnOutage() {
        memories.remove(distilled);
        replace(failed("s0", "conversation", "llm_timed_out"));
        assertThat(broken()).containsExactly(Kind.LOST);

        replace(failed("s0", "conversation", "llm_reply_unusable"));
        assertThat(broken()).isEmpty();
    }

    @Test
    void anIndexThatLagsOrDisagreesIsReported() {
        found.put("otter", List.of("edited"));
        indexFaults.add("one turn has no entry");
        assertThat(broken()).containsExactly(Kind.INDEX, Kind.INDEX);
    }

    private List<Kind> broken() {
        return DurabilityChecker.check(
                        writes, new StoredState(memories, Map.of("chat", turns), jobs, found, indexFaults))
                .stream()
                .map(Violation::kind)
                .toList();
    }

    private void replace(Job job) {
        jobs.removeIf(other -> other.id().equals(job.id()));
        jobs.add(job);
    }

    private static Job done(String id, String kind, int version) {
        return new Job(id, kind, "succeeded", null, version, true);
    }

    private static Job failed(String id, String kind, String error) {
        return new Job(id, kind, "failed", error, 0, false);
    }
}
