package dev.cairn.gateway.console.conversations;

import dev.cairn.domain.erasure.ErasureReceipt;
import dev.cairn.domain.erasure.ErasureReceiptService;
import dev.cairn.domain.erasure.ErasureRequest;
import dev.cairn.domain.erasure.ErasureService;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.memories.MemorySelection;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/**
 * Erases memories, conversations and words for good. It shows a preview, runs the erasure, and then shows the erasure's
 * receipt (a report of what was erased).
 */
@Path(ErasurePage.PATH)
@RolesAllowed(Roles.PERSON)
public class ErasurePage extends ConsolePage {
    static final String PATH = "/conversations/erasures";

    private static final Duration POLL = Duration.ofSeconds(2);

    private final ErasureService erasure;
    private final ErasureReceiptService receipts;
    private final JobService jobs;
    private final MemorySelection selection;

    ErasurePage(ErasureService erasure, ErasureReceiptService receipts, JobService jobs, MemorySelection selection) {
        this.erasure = erasure;
        this.receipts = receipts;
        this.jobs = jobs;
        this.selection = selection;
    }

    @CheckedTemplate(basePath = "conversations", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    static class Templates {
        static native TemplateInstance erase();

        static native TemplateInstance eraseWaiting(Job job, List<Map.Entry<String, String>> fields);

        static native TemplateInstance erasePreview(
                Job job,
                ErasureReceipt receipt,
                List<Map.Entry<String, Integer>> counts,
                List<Map.Entry<String, String>> fields);

        /** The receipt is null until the job has succeeded. */
        static native TemplateInstance receipt(
                Job job, @Nullable ErasureReceipt receipt, List<Map.Entry<String, Integer>> counts);
    }

    /** The form that says what to erase. {@code memory} holds each selected memory as {@code id:version}. */
    public record Selection(
            @RestForm @Nullable String scope,
            @RestForm boolean everywhere,
            @RestForm List<String> phrases,
            @RestForm List<String> memory,
            @RestForm List<String> session,
            @RestForm @Nullable String description) {
        /** Returns the selection as hidden fields, so that the next form sends it again. */
        List<Map.Entry<String, String>> hidden() {
            List<Map.Entry<String, String>> fields = new ArrayList<>();
            Stream.ofNullable(scope).forEach(value -> fields.add(Map.entry("scope", value)));
            if (everywhere) {
                fields.add(Map.entry("everywhere", "on"));
            }
            phrases.forEach(value -> fields.add(Map.entry("phrases", value)));
            memory.forEach(value -> fields.add(Map.entry("memory", value)));
            session.forEach(value -> fields.add(Map.entry("session", value)));
            return fields;
        }
    }

    public record Confirmed(
            @RestForm @NotBlank String preview,
            @RestForm List<String> memory,
            @RestForm List<String> candidate) {}

    @GET
    public TemplateInstance blank() {
        call.caller().writable(call.spaceName());
        return Templates.erase();
    }

    /**
     * Shows the preview. If its job is slow, it shows a waiting page that posts here again with the job's id. Polling
     * uses POST, because the words to erase must never appear in a URL.
     */
    @POST
    @Path("preview")
    @Blocking
    public Uni<Response> preview(@BeanParam Selection form, @RestForm("job") @Nullable String awaited) {
        Job job = awaited == null ? accept(form) : jobs.find(call.caller(), awaited);
        return jobWaiter
                .after(
                        job,
                        POLL,
                        done -> {
                            ErasureReceipt receipt =
                                    receipts.of(call.caller(), done).orElseThrow();
                            return Templates.erasePreview(done, receipt, counts(receipt), form.hidden());
                        },
                        () -> Templates.eraseWaiting(job, form.hidden()))
                .map(page -> Response.ok(page).build());
    }

    @POST
    public Response erase(@Valid @BeanParam Confirmed form) {
        if (!form.memory().isEmpty()) {
            selection.of(form.memory()).forEach(picked -> picked.memory().requireVersion(picked.version()));
        }
        Job job = erasure.confirm(call.caller(), form.preview(), form.candidate());
        return redirects.to(PATH + "/" + job.id());
    }

    @GET
    @Path("{id}")
    public TemplateInstance receipt(@RestPath String id) {
        Job job = jobs.find(call.caller(), id);
        ErasureReceipt receipt = receipts.of(call.caller(), job).orElse(null);
        return Templates.receipt(job, receipt, receipt == null ? List.of() : counts(receipt));
    }

    private Job accept(Selection form) {
        return erasure.accept(
                call.caller(),
                new ErasureRequest(
                        form.scope(),
                        form.everywhere() ? null : call.spaceName(),
                        new ArrayList<>(form.phrases().stream()
                                .flatMap(String::lines)
                                .filter(line -> !line.isBlank())
                                .map(String::strip)
                                .toList()),
                        new ArrayList<>(form.memory().stream()
                                .map(picked -> picked.replaceFirst(":.*", ""))
                                .toList()),
                        null,
                        null,
                        null,
                        form.description(),
                        true,
                        null),
                form.session().stream().map(id -> FieldChecks.id("session", id)).toList(),
                false);
    }

    private static List<Map.Entry<String, Integer>> counts(ErasureReceipt receipt) {
        return receipt.counts().entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .sorted(Map.Entry.comparingByKey())
                .toList();
    }
}
