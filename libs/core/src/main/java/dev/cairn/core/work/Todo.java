package dev.cairn.core.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.text.Labelled;

/**
 * One step of the work.
 *
 * @param inherited whether it came over from another session, in which case it does not hold up this one's end
 */
public record Todo(
        String content,
        Status status,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean inherited) {
    /** Whether the step is still to be taken. */
    public enum Status implements Labelled {
        PENDING,
        DONE
    }

    public boolean done() {
        return status == Status.DONE;
    }

    public Todo asInherited() {
        return new Todo(content, status, true);
    }
}
