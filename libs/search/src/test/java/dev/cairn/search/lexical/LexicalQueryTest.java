package dev.cairn.search.lexical;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.store.index.KeywordSearchRepository.Clause;
import dev.cairn.store.index.KeywordSearchRepository.WeightedTerm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LexicalQueryTest {
    @Test
    void smallScopeHasEveryMatchScored() {
        LexicalQuery query = query("red fox", Map.of("red", 300L, "fox", 400L), 500);

        assertThat(query.likelyBest()).isEqualTo(query.everyMatch());
    }

    @Test
    void commonTermsSelectOnlyInPairs() {
        LexicalQuery query = query("red fox den", Map.of("red", 9000L, "fox", 5000L, "den", 40L), 100_000);

        assertThat(query.likelyBest()).containsExactly(new Clause("den", List.of()), new Clause("fox", List.of("red")));
    }

    @Test
    void nearbySelectionStaysSmallAsTheScopeGrows() {
        LexicalQuery query = query("red fox den", Map.of("red", 9000L, "fox", 400L, "den", 300L), 10_000);

        assertThat(query.likelyBest()).containsExactly(new Clause("den", List.of()), new Clause("fox", List.of()));
        assertThat(query.nearby()).containsExactly(new Clause("den", List.of("fox")));
    }

    @Test
    void onlyARareIdentifierIsExact() {
        LexicalQuery query = query("EACCES ECONNRESET", Map.of("eacc", 3L, "econnreset", 900L), 100_000);

        assertThat(query.terms())
                .filteredOn(WeightedTerm::exact)
                .extracting(WeightedTerm::text)
                .containsExactly("eacc");
    }

    @Test
    void unknownTermCountsAgainstEveryMatch() {
        LexicalQuery query = query("red unicorn", Map.of("red", 10L), 100);

        assertThat(query.allTermsKnown()).isFalse();
        assertThat(query.terms().get(0).weight()).isLessThan(query.totalWeight() / 2);
    }

    private static LexicalQuery query(String text, Map<String, Long> frequencies, long entries) {
        return LexicalQuery.of(QueryTerm.of(text), frequencies, entries);
    }
}
