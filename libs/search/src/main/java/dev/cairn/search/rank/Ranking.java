package dev.cairn.search.rank;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The candidates worth returning, best first; none when the query is unrelated to all of them. */
public record Ranking(List<Scored> hits, LegUse reranker) {
    /** One candidate's score, with what each named signal added to it. */
    public record Scored(long entryId, double score, Map<String, Double> signals) {
        public static Scored unmatched(long entryId) {
            return new Scored(entryId, 0, Map.of());
        }

        /** Returns the candidate with at least this score, which it gains as the later word on a hit's subject. */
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
