package dev.cairn.domain.experience;

import dev.cairn.core.archive.ProofQuoteFinder;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Decides whether a quote from an archived conversation counts as proof that a recorded method worked or failed. */
public final class ProofRules {
    /** The shortest quote, in UTF-8 bytes, unless it is a whole turn. Anything shorter occurs in almost any log. */
    private static final int MIN_QUOTE_BYTES = 6;

    /** The kind of turn that the caller says the quote comes from. */
    public enum SourceKind implements Labelled {
        TOOL_RESULT,
        USER_CONFIRMATION,
        HISTORICAL_RECORD
    }

    private ProofRules() {}

    /** Returns why the quote does not count, or null if it does. */
    public static @Nullable CairnException findProblem(Proof proof, SourceKind kind, OutcomeStatement statement) {
        Role role = proof.turn().role();
        boolean byUser = statement.level() == OutcomeStatement.Level.USER_CONFIRMED;
        if (role == Role.ASSISTANT) {
            return CairnException.invalid(
                    "assistant_claim",
                    "Those are the assistant's words, which prove nothing; cite a tool result or a user turn.");
        }
        if (role == Role.TOOL && ProofQuoteFinder.isSearchHit(proof.turn())) {
            return CairnException.invalid(
                    "search_hit",
                    "Those words come from a search or from Cairn itself; cite the result of running the method.");
        }
        if (role == Role.TOOL ? kind == SourceKind.USER_CONFIRMATION : kind == SourceKind.TOOL_RESULT) {
            return CairnException.invalid(
                    "source_kind_mismatch",
                    "Those words are in a " + role.label() + " turn, which source_kind denies.");
        }
        if (role == Role.TOOL
                ? byUser
                : kind == SourceKind.USER_CONFIRMATION && statement.outcome().isFor() && !byUser) {
            return CairnException.invalid(
                    "level_mismatch", "A user's confirmation has the level user_confirmed, and a tool result cannot.");
        }
        if (Redactor.withoutPlaceholders(proof.quote()).getBytes(StandardCharsets.UTF_8).length < MIN_QUOTE_BYTES
                && !proof.quote().equals(proof.turn().text().strip())) {
            return CairnException.invalid("quote_too_short", "So short a quote shows nothing; give the whole line.");
        }
        return null;
    }
}
