package dev.cairn.domain.memories;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.text.Times;
import dev.cairn.domain.requests.Arg;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads or corrects the period in which a memory's current text is valid. Needs a transaction. */
@Singleton
public class ValidityWindowService {
    private final MemoryEditor editor;
    private final MemoryViewService views;

    ValidityWindowService(MemoryEditor editor, MemoryViewService views) {
        this.editor = editor;
        this.views = views;
    }

    public record WindowRequest(
            @Arg("The memory's id or key.") String id,
            @Arg("ISO time from which it holds.") @Nullable String effectiveFrom,

            @Arg("ISO time when it stops holding, excluded.") @Nullable
            String effectiveUntil,

            @Arg("When it happened; stands in for effective_from.") @Nullable
            String occurredAt,

            @Arg("When it was said; stands in for both.") @Nullable
            String mentionedAt) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Window(
            long id,
            int version,
            Instant effectiveFrom,
            @Nullable Instant effectiveUntil,
            Instant occurredAt,
            Instant mentionedAt) {}

    public Window apply(Caller caller, Memory memory, WindowRequest request) {
        Instant from = Stream.of(
                        Times.parse("effective_from", request.effectiveFrom()),
                        Times.parse("occurred_at", request.occurredAt()),
                        Times.parse("mentioned_at", request.mentionedAt()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Instant until = Times.parse("effective_until", request.effectiveUntil());
        if (from == null && until == null) {
            return window(caller, memory);
        }
        caller.writable(memory.spaceId());
        return window(caller, editor.setWindow(editor.lockAtVersion(memory, null), from, until, Actor.of(caller)));
    }

    private Window window(Caller caller, Memory memory) {
        Instant from = editor.currentTextSince(memory);
        Instant said = views.of(caller, memory).evidence().stream()
                .map(Evidence::at)
                .findFirst()
                .orElse(memory.createdAt());
        Instant until = memory.current().validTo() != null
                ? memory.current().validTo()
                : memory.claim().expiresAt();
        return new Window(memory.id().value(), memory.latestVersion(), from, until, from, said);
    }
}
