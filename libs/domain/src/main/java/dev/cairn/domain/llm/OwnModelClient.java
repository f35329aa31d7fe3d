package dev.cairn.domain.llm;

import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.Prompt;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * Sends prompts to a user's own model, which an agent host runs on that user's machine. The job that asks stores its
 * prompt for the machine to fetch, and is suspended. Once the machine has answered, the job's step runs again, builds
 * the same prompt, and finds the answer. If the prompt has changed meanwhile, the old answer is not used.
 */
@Singleton
class OwnModelClient {
    /** A job shows this cause whenever it waits for a user's machine. */
    private static final Job.Cause CAUSE = new Job.Cause(
            WaitingPromptRepository.WAITING,
            "It waits for the model of the agent host that was connected with --distill.");

    /**
     * How long a suspended job sleeps before it runs again. An answer normally wakes it sooner, so this matters only
     * when the host's token has expired or been revoked.
     */
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private static final int ANSWERS_PER_PROMPT = 2;

    private final OwnModelRepository models;
    private final WaitingPromptRepository questions;

    OwnModelClient(OwnModelRepository models, WaitingPromptRepository questions) {
        this.models = models;
        this.questions = questions;
    }

    boolean serves(LlmCallAccount payer) {
        return payer.ownWork() && payer.userId() != null && models.serves(payer.userId(), payer.spaceId());
    }

    /**
     * Returns the first stored answer to the prompt that {@code reader} accepts. If there is none, throws {@link
     * JobHandler.Suspended} to ask the model, or {@link LlmFailure} after {@link #ANSWERS_PER_PROMPT} unusable answers.
     */
    <T> T ask(LlmCallAccount payer, Prompt prompt, Function<String, Optional<T>> reader) {
        UUID job = Objects.requireNonNull(payer.jobId());
        List<String> answers = questions.answers(job, prompt);
        return answers.stream()
                .flatMap(reader.andThen(Optional::stream))
                .findFirst()
                .orElseThrow(() -> answers.size() >= ANSWERS_PER_PROMPT
                        ? new LlmFailure(Reason.REPLY_UNUSABLE)
                        : new JobHandler.Suspended(() -> {
                            questions.storeQuestion(job, payer.spaceId(), prompt);
                            return NextStep.postpone(LONGEST_WAIT, CAUSE);
                        }));
    }
}
