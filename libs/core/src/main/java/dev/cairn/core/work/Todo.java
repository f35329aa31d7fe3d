package dev.cairn.core.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.text.Labelled;

/**
 * One item on the to-do list in working memory.
 *
 * @param inherited whether the item was copied from another session. Such an item, even if pending, does not keep this
 *     session from ending
 */
public record Todo(
        String content,
        Status status,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean inherited) {
    /** Says whether the item is finished. */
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
