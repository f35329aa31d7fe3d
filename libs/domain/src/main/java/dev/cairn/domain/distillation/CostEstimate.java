package dev.cairn.domain.distillation;

import dev.cairn.domain.conversations.DistillationProgressRepository.History;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.models.llm.TokenEstimate;

/** What distilling some history would cost. */
public record CostEstimate(long sessions, long turns, long estimatedTokens, long dailyTokens) {
    /** Between English, at four bytes a token, and Chinese, at three. */
    private static final double BYTES_PER_TOKEN = 3.5;

    /** As much of a tool's turn as a window shows. */
    public static final int TOOL_BYTES = (int) (TurnWindow.TOOL_TOKENS * BYTES_PER_TOKEN);

    /** Overlap, replies and reconciling, as a guess: half as much again as the turns and instructions. */
    private static final double OVERHEAD = 1.5;

    public static CostEstimate of(History history, LlmSettings settings) {
        double text = (double) history.bytes() / BYTES_PER_TOKEN + (double) history.turns() * TurnWindow.HEADER_TOKENS;
        double calls = (double) history.sessions() + Math.floor(text / Math.max(1, settings.windowTokens()));
        double tokens = (text + calls * TokenEstimate.of(DistilPrompt.instructions(""))) * OVERHEAD;
        return new CostEstimate(history.sessions(), history.turns(), Math.round(tokens), settings.dailyTokens());
    }
}
