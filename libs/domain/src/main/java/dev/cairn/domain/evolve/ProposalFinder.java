package dev.cairn.domain.evolve;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Searches one scope for one kind of improvement, a batch at a time. It changes no memory. */
public interface ProposalFinder {

    /**
     * Finds the next batch, with no transaction open. {@code after} is 0 at first, and then the previous batch's
     * {@code next}.
     */
    Batch find(EvolveRunContext run, long after);

    /**
     * What one step found.
     *
     * @param proposalDrafts called in the job's transaction, under the scope's lock; it also notes how far the finder has got
     * @param next empty when the scope is done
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
