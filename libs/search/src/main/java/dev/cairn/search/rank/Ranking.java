package dev.cairn.search.rank;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The relevant candidates, the best first. The list is empty if the query is unrelated to all candidates. */
public record Ranking(List<Scored> hits, LegUse reranker) {
    /** One candidate's score, with what each named signal added to it. */
    public record Scored(long entryId, double score, Map<String, Double> signals) {
        public static Scored unmatched(long entryId) {
            return new Scored(entryId, 0, Map.of());
        }

        /**
         * Returns a copy whose score is at least {@code least}. Any gain is recorded as {@link Signal#LATER}, the
         * signal for an entry that says something newer on a top hit's subject.
         */
        public Scored raisedAsLater(double least) {
            if (score >= least) {
                return this;
            }
            Map<String, Double> raised = new LinkedHashMap<>(signals);
            raised.merge(Signal.LATER.label(), least - score, Double::sum);
            return new Scored(entryId, least, raised);
        }
    }
}
