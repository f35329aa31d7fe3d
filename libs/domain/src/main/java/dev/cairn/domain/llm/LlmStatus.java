package dev.cairn.domain.llm;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The LLM's status, as shown to one user.
 *
 * @param state {@code off}, {@code ok}, {@code failing} (its last call failed), {@code paused} (it refuses the API key,
 *     the model or the account) or {@code capped} (the day's tokens are used up)
 * @param code the error code for any state but {@code ok}; {@code detail} says how to fix it
 * @param tokensToday the tokens that the whole server used today, shown only to admins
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
