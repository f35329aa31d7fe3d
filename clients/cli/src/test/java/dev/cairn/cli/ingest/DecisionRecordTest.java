package dev.cairn.cli.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecisionRecordTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "# Use Kafka\n\nDate: 2024-01-02\n\n## Status\n\nSuperseded by 7\n\n## Context\n\nLoad.\n\n## Decision\n\nWe use Kafka.\n\n## Consequences\n\nOps.",
                "---\r\nstatus: \"Superseded by 7\"\r\n---\r\n# Use Kafka\r\n## Decision Outcome\r\nWe use Kafka.\r\n",
                "# Use Kafka\n* **Status:** Superseded by 7\n## Decision\nWe use\nKafka.",
                "Use Kafka\n=========\n\nStatus\n------\nSuperseded by 7\n\nDecision\n--------\nWe use Kafka.",
                "# Use Kafka\n状态：Superseded by 7\n## 决策\nWe use Kafka."
            })
    void readsTheUsualLayouts(String text) {
        assertThat(DecisionRecord.parse("a.md", text))
                .isEqualTo(new DecisionRecord("a.md", "Use Kafka", "Superseded by 7", "We use Kafka."));
    }

    @Test
    void knowsARecordByItsPlace() {
        assertThat(List.of("docs/adr/0001-kafka.md", "doc/architecture/decisions/2-x.adoc", "ADR-003-x.md"))
                .allMatch(DecisionRecord::isAt);
        assertThat(List.of(
                        "docs/adr/README.md", "docs/adr/adr-template.md", "docs/address.md", "src/decisions/Rule.java"))
                .noneMatch(DecisionRecord::isAt);
    }
}
