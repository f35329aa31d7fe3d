package dev.cairn.gateway.console.memories;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.JobWaits;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds a memory, edits one, and takes the verdict on one. */
@Singleton
class MemoryForms implements ConsolePage {
    private final MemoryService writes;
    private final CorrectionService correctionService;
    private final MemoryLookup lookup;
    private final ScopeRepository scopeRepository;
    private final JobWaits jobWaits;

    MemoryForms(
            MemoryService writes,
            CorrectionService correctionService,
            MemoryLookup lookup,
            ScopeRepository scopeRepository,
            JobWaits jobWaits) {
        this.writes = writes;
        this.correctionService = correctionService;
        this.lookup = lookup;
        this.scopeRepository = scopeRepository;
        this.jobWaits = jobWaits;
    }

    record Blank(List<Scope> scopes, List<Kind> kinds, List<Tier> tiers, Claim claim) {}

    @Override
    public Section section() {
        return Section.MEMORIES;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/memories/new", this::blank),
                Route.post("/memories", this::add),
                Route.post("/memories/:id/edit", this::edit),
                Route.post("/memories/:id/verdict", this::judge));
    }

    private PageReply blank(PageCall visit) {
        visit.caller().writable(visit.spaceName());
        return PageReply.page(
                "memories/new",
                new Blank(
                        scopeRepository.scopes(visit.visibility()),
                        List.of(Kind.values()),
                        List.of(Tier.values()),
                        Claim.of("")));
    }

    private PageReply add(PageCall visit) {
        Form form = visit.form();
        List<String> tags = form.list("tags");
        Job accepted = writes.accept(
                visit.caller(),
                visit.spaceName(),
                request(
                        form,
                        form.required("content"),
                        form.text("detail"),
                        tags.isEmpty() ? null : tags,
                        visit.time("expires_at")));
        return jobWaits.after(visit, accepted, job -> {
            WriteResult result = job.result(WriteResult.class).orElseThrow().orThrowIfRejected();
            return PageReply.redirect("/memories/" + result.memoryId())
                    .saying("memories_" + result.outcome().label());
        });
    }

    private PageReply edit(PageCall visit) {
        Form form = visit.form();
        form.required("version");
        // The form shows only the day, so an expiry that was left alone must keep its time.
        String expiry = Objects.equals(form.text("expires_at"), form.text("expired_at"))
                ? null
                : Objects.requireNonNullElse(visit.time("expires_at"), "");
        Memory memory = named(visit);
        Claim stored = memory.claim();
        // Text that was left alone is not sent: the gate would judge it again, and a tag may hold a comma.
        MemoryRequest request = request(
                form,
                changed(form.required("content"), stored.content()),
                changed(form.text("detail"), stored.detail()),
                changed(form.text("tags"), String.join(", ", stored.tags())) == null ? null : form.list("tags"),
                expiry);
        WriteResult result = writes.edit(visit.caller(), memory, request).result();
        return visit.back().saying("memories_" + result.outcome().label());
    }

    private PageReply judge(PageCall visit) {
        boolean correct = visit.form().required("verdict").equals("right");
        Memory after = correctionService.judge(
                visit.caller(), named(visit), correct, visit.form().number("version"));
        if (correct) {
            return visit.back().saying("memories_marked_right");
        }
        return visit.back()
                .saying(after.status() == MemoryStatus.ACTIVE ? "memories_reverted" : "memories_marked_wrong");
    }

    private Memory named(PageCall visit) {
        return lookup.resolve(visit.caller(), null, Long.toString(visit.id("memory")));
    }

    /** Null if the field says what is stored, in whichever line breaks; empty if it was cleared. */
    private static @Nullable String changed(@Nullable String typed, @Nullable String stored) {
        String text = Objects.requireNonNullElse(typed, "");
        return text.lines()
                        .toList()
                        .equals(Objects.requireNonNullElse(stored, "").lines().toList())
                ? null
                : text;
    }

    private static MemoryRequest request(
            Form form,
            @Nullable String content,
            @Nullable String detail,
            @Nullable List<String> tags,
            @Nullable String expiry) {
        return new MemoryRequest(
                null,
                form.text("scope"),
                form.text("key"),
                content,
                detail,
                form.text("kind"),
                form.text("tier"),
                form.number("importance"),
                tags == null ? null : new ArrayList<>(tags),
                null,
                null,
                expiry,
                null,
                null,
                form.number("version"),
                null);
    }
}
