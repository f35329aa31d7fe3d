package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.active;
import static dev.cairn.evals.blackbox.Claims.claim;
import static dev.cairn.evals.blackbox.Claims.conversation;
import static dev.cairn.evals.blackbox.Claims.memories;
import static dev.cairn.evals.blackbox.Claims.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One story, because each change of settings is a restart. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(BlackBox.WITH_LLM + 1)
class LlmLimitsIT {
    @Test
    void aLateKeySendsNoHistoryAndTimeOutsAndTheCapOnlyDelayWork(User ann, Stack stack) {
        String history = "The mill was built in 1890.";
        String slow = "The flour comes from Uppsala.";
        String deferred = "The van is parked behind the church.";
        assertThat(ann.converse(SCOPE, "old", Body.userTurn(history)).text("result.distillation"))
                .isEqualTo("archived_only");
        assertThat(ann.get("/status").text("llm.state")).isEqualTo("off");
        long room = 10_000;
        long cap = stack.admin().get("/llm").number("tokens_today") + room;

        ScriptedLlm llm =
                ScriptedLlm.on(stack, Map.of("CAIRN_LLM_TIMEOUT", "3s", "CAIRN_LLM_DAILY_TOKENS", Long.toString(cap)));
        CompletableFuture<Answer> late = new CompletableFuture<>();
        llm.when(
                request -> request.data().contains(slow),
                request -> llm.requests(slow).size() == 1 ? late.join() : Answer.of(memories(claim(slow))));
        ann.converse(SCOPE, "old", Body.userTurn(history), Body.userTurn(slow));
        late.complete(Answer.of(memories()));
        assertThat(active(ann)).containsExactly(slow);

        llm.answer("memories", "costly", Answer.costing(memories(), room));
        ann.job("/conversations", conversation("A costly remark."));
        Reply job = say(llm, ann, "2024-05-01", deferred);
        assertThat(job.text("result.distillation")).isEqualTo("deferred");
        assertThat(job.text("result.reason.code")).isEqualTo("llm_daily_cap");
        assertThat(ann.get("/status").text("llm.state")).isEqualTo("capped");
        assertThat(llm.requests(deferred)).isEmpty();
        assertThat(stack.admin()
                        .root()
                        .header("Accept", "text/plain")
                        .get("/q/metrics")
                        .body())
                .containsPattern("cairn_llm_tokens_total 1\\d{4}\\.")
                .contains("cairn_llm_calls_total{outcome=\"answered\"");

        stack.use(LoweredLimitsIT.beside(llm.settings()));
        await().atMost(Stack.PATIENCE).until(() -> active(ann).contains(deferred));
        assertThat(llm.requests(history)).isEmpty();
    }
}
