package dev.cairn.core.experience;

import dev.cairn.core.text.Labelled;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a caller reports about how a method worked. */
public record OutcomeStatement(
        String taskId, Outcome outcome, @Nullable Level level, Map<String, String> conditions, String note) {

    /** The first four are verdicts, which need proof. */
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

    /** What kind of check a success passed. */
    public enum Level implements Labelled {
        TECHNICAL,
        BUSINESS,
        USER_CONFIRMED
    }
}
