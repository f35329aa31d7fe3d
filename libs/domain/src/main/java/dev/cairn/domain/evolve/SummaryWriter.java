package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.distillation.ClaimAccuracyCheck;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Has the LLM write a summary, and checks the result. */
@Singleton
class SummaryWriter {
    /** A summary's input has at most this many tokens, so that the prompt and reply fit a context of 4,096. */
    static final int SOURCE_TOKENS = 2_800;

    /** Models count characters badly, so a reply may be this many times the length that was asked for. */
    private static final double OVERRUN = 1.5;

    private static final Pattern SPACE = Pattern.compile("\\s+");

    record Question(String of, int maxChars, List<String> lines) {}

    private final Redactor redactor;

    SummaryWriter(Redactor redactor) {
        this.redactor = redactor;
    }

    static String oneLine(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }

    /** Asks the LLM for a summary. Returns empty if it fails, writes far too much, or makes up a number. */
    Optional<Claim> write(
            EvolveRunContext run, ProposalKind kind, List<String> lines, int maxChars, @Nullable Instant until) {
        String said = String.join("\n", lines);
        return run.ask(
                        EvolveRunContext.Task.WRITE_SUMMARIES,
                        new Question(kind == ProposalKind.SESSION_SUMMARY ? "session" : "project", maxChars, lines),
                        reply -> Optional.ofNullable(reply.path("summary").textValue())
                                .map(String::strip)
                                .filter(text -> !text.isEmpty() && text.length() <= maxChars * OVERRUN)
                                .filter(text -> ClaimAccuracyCheck.hasOnlyNumbersFrom(text, said)))
                .map(text -> claim(redactor.redact(text).text(), kind, until));
    }

    private static Claim claim(String content, ProposalKind kind, @Nullable Instant until) {
        return Claim.of(content)
                .ofKind(Kind.SUMMARY)
                .withTags(List.of(kind.label(), "llm"))
                .from(Origin.ASSISTANT)
                .expiring(until);
    }
}
