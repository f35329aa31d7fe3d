package dev.cairn.models.llm;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Thrown when the LLM gives no usable answer. It never includes the endpoint's message, which may quote the prompt or
 * the API key.
 */
public final class LlmFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What a caller can do about a failure. */
    public enum Remedy {
        /** There is no LLM for this work: do without. */
        DO_WITHOUT,
        /** No call will succeed for now: keep the work for later. */
        DEFER,
        /** The endpoint is busy or down: the same call may succeed soon. */
        WAIT,
        /** This prompt or reply was at fault: ask again, perhaps with a shorter prompt. */
        ASK_AGAIN
    }

    /** The causes of failure, each with the message that a user is shown. */
    public enum Reason implements Labelled {
        NOT_CONFIGURED(Remedy.DO_WITHOUT, "No LLM is set; set CAIRN_LLM_BASE_URL and CAIRN_LLM_MODEL."),
        KEPT_FROM_SPACE(Remedy.DO_WITHOUT, "This space is kept from the LLM."),
        BAD_KEY(Remedy.DEFER, "The LLM endpoint refuses the key; check CAIRN_LLM_API_KEY."),
        BAD_MODEL(Remedy.DEFER, "There is no such model or endpoint; check CAIRN_LLM_MODEL and CAIRN_LLM_BASE_URL."),
        OUT_OF_QUOTA(Remedy.DEFER, "The LLM account has no quota or credit left."),
        DAILY_CAP(Remedy.DEFER, "Today's tokens are spent; wait for 00:00 UTC or raise CAIRN_LLM_DAILY_TOKENS."),
        RATE_LIMITED(Remedy.WAIT, "The LLM endpoint asked Cairn to slow down."),
        UNREACHABLE(Remedy.WAIT, "The LLM endpoint is down or failing; check it, CAIRN_LLM_BASE_URL and any proxy."),
        PROXY_REFUSED(
                Remedy.WAIT,
                "The proxy refuses calls to the LLM (HTTP 403); have it allow them, or see HTTPS_PROXY, HTTP_PROXY and NO_PROXY."),
        PROXY_LOGIN(
                Remedy.WAIT,
                "The proxy before the LLM wants another login (HTTP 407); check the user and password in HTTPS_PROXY or HTTP_PROXY."),
        TIMED_OUT(Remedy.WAIT, "The LLM did not answer in time; see CAIRN_LLM_TIMEOUT."),
        CONTEXT_OVERFLOW(Remedy.ASK_AGAIN, "The prompt does not fit the LLM's context."),
        REQUEST_REFUSED(Remedy.ASK_AGAIN, "The LLM endpoint refused the request; Cairn's log has its error code."),
        INPUT_FLAGGED(Remedy.ASK_AGAIN, "The LLM provider's content filter refused the text."),
        REPLY_CUT_OFF(Remedy.ASK_AGAIN, "The LLM's reply was cut off before its end."),
        REPLY_UNUSABLE(Remedy.ASK_AGAIN, "The LLM's reply was empty or not the JSON that was asked for.");

        private final Remedy remedy;
        private final String detail;

        Reason(Remedy remedy, String detail) {
            this.remedy = remedy;
            this.detail = detail;
        }

        public Remedy remedy() {
            return remedy;
        }

        public String code() {
            return "llm_" + label();
        }

        public String detail() {
            return detail;
        }
    }

    private final Reason reason;
    private final @Nullable Duration retryAfter;

    public LlmFailure(Reason reason) {
        this(reason, null);
    }

    public LlmFailure(Reason reason, @Nullable Duration retryAfter) {
        super(reason.detail());
        this.reason = reason;
        this.retryAfter = retryAfter;
    }

    public Reason reason() {
        return reason;
    }

    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** Converts this failure to the error that a request returns, and that makes a job retry with back-off. */
    public CairnException unavailable() {
        return new CairnException(CairnException.Kind.UNAVAILABLE, reason.code(), reason.detail(), retryAfter);
    }
}
