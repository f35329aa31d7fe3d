package dev.cairn.domain.llm;

import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class LlmErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("llm_pauses").hashes("endpoint").labels("reason"),
                table("own_model_questions").hashes("digest").derived("prompt", "answer"));
    }
}
