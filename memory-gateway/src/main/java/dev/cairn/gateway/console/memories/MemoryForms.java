package dev.cairn.gateway.console.memories;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.domain.memories.MemoryFormService;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.WordListField;
import dev.cairn.gateway.security.Roles;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Handles the forms that add a memory, edit one, or mark one right or wrong. */
@Path("/memories")
@RolesAllowed(Roles.PERSON)
public class MemoryForms extends ConsolePage {
    private final MemoryService memories;
    private final CorrectionService corrections;
    private final MemoryLookup lookup;
    private final MemoryFormService saves;
    private final MemoryCopyLinks offers;

    MemoryForms(
            MemoryService memories,
            CorrectionService corrections,
            MemoryLookup lookup,
            MemoryFormService saves,
            MemoryCopyLinks offers) {
        this.memories = memories;
        this.corrections = corrections;
        this.lookup = lookup;
        this.saves = saves;
        this.offers = offers;
    }

    public record Typed(
            @RestForm @Nullable String scope,
            @RestForm @Nullable String key,
            @RestForm @NotBlank String content,
            @RestForm @Nullable String detail,
            @RestForm @Nullable String kind,
            @RestForm @Nullable String tier,
            @RestForm("importance") @Nullable Integer importance,
            @RestForm("tags") @Nullable WordListField tags,
            @RestForm("expires_at") @Nullable Instant expiresAt,
            @RestForm("version") @Nullable Integer version,
            @RestForm("supersedes") @Nullable WordListField supersedes) {
        MemoryRequest request(
                @Nullable String newContent,
                @Nullable String newDetail,
                @Nullable List<String> newTags,
                @Nullable String expiry) {
            return MemoryRequest.with(memory -> {
                memory.scope = scope;
                memory.key = key;
                memory.content = newContent;
                memory.detail = newDetail;
                memory.kind = kind;
                memory.tier = tier;
                memory.importance = importance;
                memory.tags = newTags == null ? null : new ArrayList<>(newTags);
                memory.expiresAt = expiry;
                memory.expectedVersion = version;
                memory.supersedes = new ArrayList<>(WordListField.of(supersedes));
            });
        }
    }

    /** The version and expiry that the memory had when the edit form was opened. */
    public record Opened(
            @RestForm("version") @NotNull Integer version,
            @RestForm("expired_at") @Nullable Instant expiresAt) {}

    public record Judgement(
            @RestForm @NotBlank String verdict,
            @RestForm("version") @Nullable Integer version) {}

    @POST
    @Blocking
    public Uni<Response> add(@Valid @BeanParam Typed form) {
        List<String> tags = WordListField.of(form.tags());
        MemoryRequest request = form.request(
                form.content(), form.detail(), tags.isEmpty() ? null : tags, Objects.toString(form.expiresAt(), null));
        return jobWaiter.after(memories.accept(call.caller(), call.spaceName(), request), job -> {
            WriteResult result = job.result(WriteResult.class).orElseThrow();
            return redirects.to(
                    "/memories/" + result.memoryId(),
                    "memories_" + saves.finish(call.caller(), request, result).label());
        });
    }

    @POST
    @Path("{id}/edit")
    public Response edit(@RestPath String id, @Valid @BeanParam Typed form, @Valid @BeanParam Opened opened) {
        // If the expiry was not edited, send none. The form shows only the day, so sending it would lose the stored
        // time of day.
        String expiry =
                Objects.equals(form.expiresAt(), opened.expiresAt()) ? null : Objects.toString(form.expiresAt(), "");
        Memory memory = find(id);
        Claim stored = memory.claim();
        // Send only the text fields that changed. Unchanged text would be checked against the admission rules again,
        // and an unchanged tag with a comma in it would be split.
        MemoryRequest request = form.request(
                changed(form.content(), stored.content()),
                changed(form.detail(), stored.detail()),
                WordListField.of(form.tags())
                                .equals(WordListField.read("tags", String.join(",", stored.tags()))
                                        .entries())
                        ? null
                        : WordListField.of(form.tags()),
                expiry);
        return offers.back(
                List.of(memory.id()),
                "memories_" + saves.edit(call.caller(), memory, request).label());
    }

    @POST
    @Path("{id}/verdict")
    public Response judge(@RestPath String id, @Valid @BeanParam Judgement form) {
        boolean correct = form.verdict().equals("right");
        Memory after = corrections.judge(call.caller(), find(id), correct, form.version());
        if (correct) {
            return redirects.back("memories_marked_right");
        }
        return redirects.back(after.status() == MemoryStatus.ACTIVE ? "memories_reverted" : "memories_marked_wrong");
    }

    private Memory find(String id) {
        return lookup.resolve(call.caller(), null, Long.toString(FieldChecks.id("memory", id)));
    }

    /**
     * Returns null if the typed text equals the stored text, apart from line endings. Otherwise returns the typed text,
     * which is empty if the user cleared the field.
     */
    private static @Nullable String changed(@Nullable String typed, @Nullable String stored) {
        String text = Objects.requireNonNullElse(typed, "");
        return text.lines()
                        .toList()
                        .equals(Objects.requireNonNullElse(stored, "").lines().toList())
                ? null
                : text;
    }
}
