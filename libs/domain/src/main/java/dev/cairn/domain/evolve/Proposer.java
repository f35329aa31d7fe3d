package dev.cairn.domain.evolve;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Searches one scope for one kind of improvement, a batch at a time. It changes no memory. */
public interface Proposer {

    /**
     * Finds the next batch, with no transaction open. {@code after} is 0 at first, and then the previous batch's
     * {@code next}.
     */
    Batch find(EvolveRunContext run, long after);

    /**
     * The proposals that one step found.
     *
     * @param proposalDrafts called in the job's transaction, under the scope's lock; it also saves the proposer's
     *     progress
     * @param next the cursor for the next batch, or empty when the scope is done
     */
    record Batch(Supplier<List<ProposalDraft>> proposalDrafts, OptionalLong next) {
        static Batch last(List<ProposalDraft> proposalDrafts) {
            return new Batch(() -> proposalDrafts, OptionalLong.empty());
        }

        /** Returns the id to continue after, or empty if this page was the last. */
        static OptionalLong after(List<Long> ids, int pageSize) {
            return ids.size() < pageSize ? OptionalLong.empty() : OptionalLong.of(ids.get(ids.size() - 1));
        }
    }
}
