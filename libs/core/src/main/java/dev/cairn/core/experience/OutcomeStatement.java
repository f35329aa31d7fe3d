package dev.cairn.core.experience;

import dev.cairn.core.text.Labelled;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A caller's report on how well a recorded method worked for a task. */
public record OutcomeStatement(
        String taskId, Outcome outcome, @Nullable Level level, Map<String, String> conditions, String note) {

    /**
     * The result of using a method. Success, confirmed, failure and contradicted say whether the method works, so a
     * report of one of them needs a quote as proof.
     */
    public enum Outcome implements Labelled {
        SUCCESS,
        CONFIRMED,
        FAILURE,
        CONTRADICTED,
        USED,
        INAPPLICABLE,
        UNKNOWN;

        public boolean isFor() {
            return this == SUCCESS || this == CONFIRMED;
        }

        public boolean isAgainst() {
            return this == FAILURE || this == CONTRADICTED;
        }

        public boolean isVerdict() {
            return isFor() || isAgainst();
        }
    }

    /** The kind of check that confirmed a success. */
    public enum Level implements Labelled {
        TECHNICAL,
        BUSINESS,
        USER_CONFIRMED
    }
}
