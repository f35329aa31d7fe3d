package dev.cairn.domain.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.store.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ErasureRulesTest {
    @Inject
    Database database;

    @Inject
    ErasureRuleRegistry rules;

    @Test
    void everyColumnThatCouldHoldWordsHasARule() {
        assertThat(rules.uncoveredColumns())
                .as("columns to name in their capability's ErasureRules")
                .isEmpty();
        assertThat(rules.namedColumns()).as("columns to take out of them").isSubsetOf(rules.textColumns());
    }

    @Test
    void newColumnOfAnyTypeThatHoldsWordsIsNoticed() {
        database.execute(sql -> sql.execute("""
                create table novel (a text, b varchar(9), c jsonb, d text[], e bytea, f tsvector, g halfvec,
                                    n bigint, t timestamptz, u uuid)
                """));
        try {
            assertThat(rules.uncoveredColumns())
                    .containsExactly("novel.a", "novel.b", "novel.c", "novel.d", "novel.e", "novel.f", "novel.g");
        } finally {
            database.execute(sql -> sql.execute("drop table novel"));
        }
    }
}
