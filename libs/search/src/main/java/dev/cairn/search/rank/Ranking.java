package dev.cairn.search.rank;

import java.util.List;
import java.util.Map;

/** The candidates worth returning, best first; none when the query is unrelated to all of them. */
public record Ranking(List<Scored> hits, LegUse reranker) {
    /** One candidate's score, with what each named signal added to it. */
    public record Scored(long entryId, double score, Map<String, Double> signals) {}
}
