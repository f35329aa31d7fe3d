package dev.cairn.evals.faults;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what the server has stored for one user after a faults run.
 *
 * @param sessions the turns of each session, in order, by session id
 * @param found the texts that a search returns for each of a sample of subjects (the made-up words that the writes are
 *     about)
 * @param indexFaults the problems that the server's index consistency check reported, and any backlog that did not
 *     drain
 */
record StoredState(
        List<Memory> memories,
        Map<String, List<Turn>> sessions,
        List<Job> jobs,
        Map<String, List<String>> found,
        List<String> indexFaults) {

    /** Holds a stored memory with the texts of its versions, oldest first. */
    record Memory(String key, String status, List<String> versions) {}

    record Turn(String id, String content) {}

    /**
     * Holds a job's final state. {@code version} is the memory version that the job created. For an erasure,
     * {@code verified} is the server's report that it checked that the erased words are gone.
     */
    record Job(
            String id, String kind, String status, @Nullable String error, int version, boolean verified) {}
}
