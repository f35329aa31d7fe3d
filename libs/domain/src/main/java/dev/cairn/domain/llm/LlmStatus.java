package dev.cairn.domain.llm;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The LLM as the status shows it to one user.
 *
 * @param state {@code off}, {@code ok}, {@code failing} (its last call failed), {@code paused} or {@code capped}
 * @param code the stable cause of any state but {@code ok}, which {@code detail} says how to mend
 * @param tokensToday the whole server's, which only its admins are told
 */
public record LlmStatus(
        String state,
        @Nullable String model,
        @Nullable String code,
        @Nullable String detail,
        @Nullable Instant pausedSince,
        long dailyTokens,
        @Nullable Long tokensToday,
        long yourTokensToday) {
    public LlmStatus withoutOthersUse() {
        return new LlmStatus(state, model, code, detail, pausedSince, dailyTokens, null, yourTokensToday);
    }
}
