package dev.cairn.evolve.find;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Looks through one shelf for one sort of improvement, a batch at a time, and changes no memory. */
public interface Finder {

    /** Runs with no transaction open. {@code after} is 0 at first, and then what the last batch gave as next. */
    Batch find(Survey survey, long after);

    /**
     * What one step found.
     *
     * @param ideas called in the job's transaction, under the shelf's lock; it also notes how far the finder has got
     * @param next empty when the shelf is done
     */
    record Batch(Supplier<List<Idea>> ideas, OptionalLong next) {
        static Batch last(List<Idea> ideas) {
            return new Batch(() -> ideas, OptionalLong.empty());
        }

        /** Where to go on after a page of ids, if it was full. */
        static OptionalLong after(List<Long> ids, int pageSize) {
            return ids.size() < pageSize ? OptionalLong.empty() : OptionalLong.of(ids.get(ids.size() - 1));
        }
    }
}
