package dev.cairn.domain.distillation;

import dev.cairn.domain.conversations.DistillationProgressRepository.History;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.models.llm.TokenEstimate;

/** An estimate of the LLM tokens that distilling old conversations would use. */
public record CostEstimate(long sessions, long turns, long estimatedTokens, long dailyTokens) {
    /** This is an average of English, at four bytes a token, and Chinese, at three. */
    private static final double BYTES_PER_TOKEN = 3.5;

    /** The LLM is shown at most this many bytes of a tool's turn. */
    public static final int TOOL_BYTES = (int) (TurnWindow.TOOL_TOKENS * BYTES_PER_TOKEN);

    /** A guess at the extra 50% of tokens spent on turns that are sent twice, on replies, and on comparing memories. */
    private static final double OVERHEAD = 1.5;

    public static CostEstimate of(History history, LlmSettings settings) {
        double text = (double) history.bytes() / BYTES_PER_TOKEN + (double) history.turns() * TurnWindow.HEADER_TOKENS;
        double calls = (double) history.sessions() + Math.floor(text / Math.max(1, settings.windowTokens()));
        double tokens = (text + calls * TokenEstimate.of(DistilPrompt.instructions(""))) * OVERHEAD;
        return new CostEstimate(history.sessions(), history.turns(), Math.round(tokens), settings.dailyTokens());
    }
}
