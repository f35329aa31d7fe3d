package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.archive.Role;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An exported turn. A turn that was erased or has expired has empty content, so that line numbers stay the same.
 *
 * @param excluded whether a person has excluded the turn from distilling (making memories with an LLM)
 * @param released whether a person has let agents see the turn, although it looks like a planted instruction (prompt
 *     injection)
 * @param dismissed the start offsets of this turn's sentences that a person has removed from the opening (the context
 *     given at a session's start). The value -1 means that the turn is left out where the opening quotes the last
 *     session
 */
@JsonTypeName("turn")
public record TurnItem(
        String session,
        int line,
        @Nullable String id,
        Role role,
        @Nullable String name,
        Instant at,
        String content,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean excluded,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean released,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Integer> dismissed)
        implements ExportItem {
    public TurnItem {
        dismissed = dismissed == null
                ? List.of()
                : dismissed.stream().filter(Objects::nonNull).distinct().toList();
    }

    public static TurnItem of(String session, int line, Role role, @Nullable String name, Instant at, String content) {
        return new TurnItem(session, line, null, role, name, at, content, false, false, List.of());
    }
}
