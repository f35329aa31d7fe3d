package dev.cairn.domain.evolve;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Looks through one scope for one sort of improvement, a batch at a time, and changes no memory. */
public interface ProposalFinder {

    /** Runs with no transaction open. {@code after} is 0 at first, and then what the last batch gave as next. */
    Batch find(RunContext survey, long after);

    /**
     * What one step found.
     *
     * @param ideas called in the job's transaction, under the scope's lock; it also notes how far the finder has got
     * @param next empty when the scope is done
     */
    record Batch(Supplier<List<ProposalDraft>> ideas, OptionalLong next) {
        static Batch last(List<ProposalDraft> ideas) {
            return new Batch(() -> ideas, OptionalLong.empty());
        }

        /** Where to go on after a page of ids, if it was full. */
        static OptionalLong after(List<Long> ids, int pageSize) {
            return ids.size() < pageSize ? OptionalLong.empty() : OptionalLong.of(ids.get(ids.size() - 1));
        }
    }
}
