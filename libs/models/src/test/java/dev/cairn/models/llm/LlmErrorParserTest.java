package dev.cairn.models.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.models.llm.LlmFailure.Reason;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlmErrorParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | no                                                  | BAD_KEY
            400 | API key not valid                                   | BAD_KEY
            404 | no                                                  | BAD_MODEL
            400 | Model Not Exist                                     | BAD_MODEL
            429 | insufficient_quota                                  | OUT_OF_QUOTA
            402 | no                                                  | OUT_OF_QUOTA
            429 | too many tokens per minute                          | RATE_LIMITED
            400 | context_length_exceeded                             | CONTEXT_OVERFLOW
            500 | the request exceeds the available context size      | CONTEXT_OVERFLOW
            400 | response_format is not supported with this model    | REQUEST_REFUSED
            500 | unknown field response_format                       | REQUEST_REFUSED
            422 | no                                                  | REQUEST_REFUSED
            403 | {"metadata": {"flagged_input": "insufficient funds"}} | INPUT_FLAGGED
            400 | {"error": {"code": "content_filter"}}               | INPUT_FLAGGED
            403 | forbidden                                           | BAD_KEY
            429 | You exceeded your current quota                     | OUT_OF_QUOTA
            503 | loading                                             | UNREACHABLE
            """)
    void namesTheCauseFromStatusAndWords(int status, String body, Reason reason) {
        assertThat(LlmErrorParser.of(status, body, null).reason()).isEqualTo(reason);
    }

    @Test
    void readsRetryAfterAsSecondsOrDateWithinBounds() {
        assertThat(LlmErrorParser.of(429, "", "7").retryAfter()).contains(Duration.ofSeconds(7));
        assertThat(LlmErrorParser.of(429, "", "Wed, 21 Oct 2015 07:28:00 GMT").retryAfter())
                .contains(Duration.ofSeconds(1));
        assertThat(LlmErrorParser.of(429, "", "999999999").retryAfter()).contains(Duration.ofHours(1));
        assertThat(LlmErrorParser.of(429, "", "soon").retryAfter()).contains(Duration.ofSeconds(5));
    }

    @ParameterizedTest
    @CsvSource({
        "GenerateRequestsPerMinutePerProjectPerModel, RATE_LIMITED",
        "GenerateRequestsPerDayPerProjectPerModel, OUT_OF_QUOTA"
    })
    void geminisLimitsAreToldApartByTheirQuotaId(String quota, Reason reason) {
        LlmFailure failure = LlmErrorParser.of(429, """
                [{"error": {"code": 429, "message": "You exceeded your current quota.", "status": "RESOURCE_EXHAUSTED", "details": [
                  {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": "%s"}]},
                  {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "37s"}]}}]""".formatted(quota), null);

        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure.retryAfter()).contains(Duration.ofSeconds(37));
    }
}
