package dev.cairn.models.llm;

import dev.cairn.models.llm.LlmFailure.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Classifies an endpoint's error by its status and its message, since compatible servers share no error codes. */
final class LlmErrorParser {
    private static final Pattern OVERFLOW = words("context.{0,12}(length|size|window)|too many tokens"
            + "|(prompt|input|request).{0,20}too (long|large)|exceeds.{0,40}tokens|input length");
    private static final Pattern QUOTA =
            words("insufficient.{0,2}(quota|balance|credit|funds)|credit balance|exceeded your current quota");
    private static final Pattern KEY = words("api.?key.{0,20}(invalid|not valid)|(invalid|incorrect).{1,3}api.?key");
    private static final Pattern MODEL = words(
            "model.{0,80}(not.found|not exist|is required)" + "|(invalid|unknown|no such|provide a|not a valid).model");
    private static final Pattern OPTION = words("response_format|json_object|json.mode|temperature");

    /** Matches refusals by OpenRouter's moderation and guardrails, Azure's content filter and OpenAI's policy check. */
    private static final Pattern FLAGGED =
            words("flagged|content.(filter|policy|management)|guardrail|request blocked");
    /**
     * Gemini reports every limit as an exhausted quota. Only the quota's id shows whether it is per day or per minute.
     */
    private static final Pattern GOOGLE_LIMIT = Pattern.compile("RESOURCE_EXHAUSTED|google\\.rpc\\.");

    private static final Pattern GOOGLE_DAY = Pattern.compile("\"quotaId\"\\s*:\\s*\"[^\"]*PerDay");
    private static final Pattern GOOGLE_WAIT = Pattern.compile("\"retryDelay\"\\s*:\\s*\"([\\d.]+)s\"");

    /** How long to wait after a 429 that gives no retry time. */
    private static final Duration DEFAULT_WAIT = Duration.ofSeconds(5);

    private static final Duration MIN_WAIT = Duration.ofSeconds(1);
    /** The longest wait, so that a wrong Retry-After header cannot stop the LLM for days. */
    private static final Duration MAX_WAIT = Duration.ofHours(1);

    private LlmErrorParser() {}

    static LlmFailure of(int status, String body, @Nullable String header) {
        Matcher inBody = GOOGLE_WAIT.matcher(body);
        String retryAfter = header == null && inBody.find() ? inBody.group(1) : header;
        Reason reason = reason(status, body, retryAfter != null);
        if (retryAfter != null) {
            return new LlmFailure(reason, delay(retryAfter.strip()));
        }
        return new LlmFailure(reason, reason == Reason.RATE_LIMITED ? DEFAULT_WAIT : null);
    }

    private static Reason reason(int status, String body, boolean namesWait) {
        // Check for a content filter's refusal first. Such an error quotes the prompt, which may contain the words that
        // the later checks look for.
        if ((status == 400 || status == 403) && FLAGGED.matcher(body).find()) {
            return Reason.INPUT_FLAGGED;
        }
        if (status == 429 && GOOGLE_LIMIT.matcher(body).find()) {
            return GOOGLE_DAY.matcher(body).find() ? Reason.OUT_OF_QUOTA : Reason.RATE_LIMITED;
        }
        if (status == 402 || (QUOTA.matcher(body).find() && !namesWait)) {
            return Reason.OUT_OF_QUOTA;
        }
        if (status == 429) {
            return Reason.RATE_LIMITED;
        }
        if (status == 401 || status == 403 || KEY.matcher(body).find()) {
            return Reason.BAD_KEY;
        }
        if (status == 413 || OVERFLOW.matcher(body).find()) {
            return Reason.CONTEXT_OVERFLOW;
        }
        if (OPTION.matcher(body).find()) {
            return Reason.REQUEST_REFUSED;
        }
        if (status == 404
                || status == 405
                || status / 100 == 3
                || MODEL.matcher(body).find()) {
            return Reason.BAD_MODEL;
        }
        return status / 100 == 4 && status != 408 ? Reason.REQUEST_REFUSED : Reason.UNREACHABLE;
    }

    private static Duration delay(String header) {
        Duration asked;
        try {
            asked = header.matches("\\d{1,9}(\\.\\d+)?")
                    ? Duration.ofSeconds((long) Math.ceil(Double.parseDouble(header)))
                    : Duration.between(
                            Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException e) {
            return DEFAULT_WAIT;
        }
        if (asked.compareTo(MIN_WAIT) < 0) {
            return MIN_WAIT;
        }
        return asked.compareTo(MAX_WAIT) > 0 ? MAX_WAIT : asked;
    }

    private static Pattern words(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
