package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@BlackBox
class MemoryWritesIT {
    private static final String SCOPE = "repo:billing";
    private static final String MYSQL = "Billing stores its invoices in MySQL.";
    private static final String POSTGRES = "Billing stores its invoices in PostgreSQL.";

    @Test
    void sameKeyMakesANewVersionOfTheSameMemory(User ann) {
        Reply first = ann.remember(SCOPE, MYSQL, "key", "database");
        Reply second = ann.remember(SCOPE, POSTGRES, "key", "database");

        assertThat(first.text("result.outcome")).isEqualTo("added");
        assertThat(second.text("result.outcome")).isEqualTo("updated");
        assertThat(second.text("result.memory_id")).isEqualTo(first.text("result.memory_id"));
        assertThat(ann.found(SCOPE, "Where are invoices stored?")).containsExactly(POSTGRES);
    }

    @Test
    void sameTextChangesNothing(User ann) {
        Reply first = ann.remember(SCOPE, MYSQL);
        Reply second = ann.remember(SCOPE, MYSQL);

        assertThat(second.text("result.outcome")).isEqualTo("unchanged");
        assertThat(second.text("result.memory_id")).isEqualTo(first.text("result.memory_id"));
    }

    @Test
    void sameKeyInAnotherScopeIsAnotherMemory(User ann) {
        ann.remember(SCOPE, MYSQL, "key", "database");

        assertThat(ann.remember("repo:other", POSTGRES, "key", "database").text("result.outcome"))
                .isEqualTo("added");
        assertThat(ann.found(SCOPE, "invoices")).containsExactly(MYSQL);
    }

    @Test
    void backdatedWriteLeavesTheCurrentContentAndAnswersForItsOwnTime(User ann) {
        ann.remember(SCOPE, POSTGRES, "key", "database", "valid_from", "2025-06-01");
        Reply backdated = ann.remember(SCOPE, MYSQL, "key", "database", "valid_from", "2024-01-01");

        assertThat(backdated.text("result.outcome")).isEqualTo("updated");
        assertThat(ann.found(SCOPE, "invoices")).containsExactly(POSTGRES);
        assertThat(ann.found(SCOPE, "invoices", "as_of", "2024-12-31")).containsExactly(MYSQL);
        assertThat(ann.found(SCOPE, "invoices", "as_of", "2023-12-31")).isEmpty();
    }

    @Test
    void writesUnderOneKeyTakeEffectInTheOrderAccepted(User ann) {
        List<Reply> accepted = IntStream.rangeClosed(1, 8)
                .mapToObj(workers -> Body.of(
                        "scope", SCOPE, "key", "workers", "content", "Billing runs " + workers + " invoice workers."))
                .map(body -> ann.post("/memories", body).expect(202))
                .toList();
        accepted.forEach(ann::succeeded);

        assertThat(ann.found(SCOPE, "invoice workers")).containsExactly("Billing runs 8 invoice workers.");
    }

    @Test
    void memoryThatHasExpiredIsAcceptedAndNeverServed(User ann) {
        assertThat(ann.remember(SCOPE, MYSQL, "expires_at", "2020-01-01").text("result.outcome"))
                .isEqualTo("added");
        assertThat(ann.found(SCOPE, "invoices MySQL")).isEmpty();
    }
}
