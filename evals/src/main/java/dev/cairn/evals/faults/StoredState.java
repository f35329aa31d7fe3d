package dev.cairn.evals.faults;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the server holds for one user after the run.
 *
 * @param sessions the turns of each session id, in order
 * @param found for some subjects, the texts that a search for them returns
 * @param indexFaults what the server's own comparison of index and tables reports
 */
record StoredState(
        List<Memory> memories,
        Map<String, List<Turn>> sessions,
        List<Job> jobs,
        Map<String, List<String>> found,
        List<String> indexFaults) {

    /** Its versions are oldest first. */
    record Memory(String key, String status, List<String> versions) {}

    record Turn(String id, String content) {}

    /** {@code version} is the one that a memory's job made, and {@code verified} is from an erasure's receipt. */
    record Job(
            String id, String kind, String status, @Nullable String error, int version, boolean verified) {}
}
