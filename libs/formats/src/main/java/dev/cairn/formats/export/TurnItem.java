package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.archive.Role;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A turn. One whose words were erased or have expired has empty content, and keeps the others' numbers in place.
 *
 * @param excluded whether a person keeps it from the LLM that distils
 * @param released whether a person has let it be recalled, though it reads as a planted instruction
 * @param dismissed where each sentence begins that a person keeps out of their openings; -1 stands for the turn as a
 *     line of the last session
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
