package dev.cairn.domain.sharing;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.text.Times;
import dev.cairn.domain.experience.Experience;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.experience.VerificationLevel;
import dev.cairn.domain.memories.MemoryEditor;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.sharing.PublicationViewService.PublicationView;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.store.memory.PublicationRepository;
import dev.cairn.store.memory.PublicationRepository.Publication;
import dev.cairn.store.memory.PublicationRepository.Source;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Publishes memories and experiences to a team or to everyone, and checks who may do so. */
@Singleton
@Transactional
public class PublicationService {
    public static final String TITLE = "Up to 200 characters.";
    public static final String SUMMARY =
            "All that readers will see, in up to 4000 characters. No secrets; for public, no URLs or paths.";

    public record PublishRequest(
            @Arg("The id or key of a memory, or the id of a verified experience.")
            String sourceContextId,

            @Arg(TITLE) String title,
            @Arg(SUMMARY) String summary,

            @Arg("The project to file it under. Default: global in public, the source's in a team.") @Nullable
            String project,

            @Arg("A team space, or public (default).") @Nullable
            String to) {}

    /** A new or reworded publication. Keyword search finds it at once, and vector search within seconds. */
    public record Published(@JsonUnwrapped PublicationView publication, boolean vectorPending) {}

    public record Unpublished(MemoryId id, String space, String ref, boolean active) {}

    /**
     * A publication in a list, with what the caller may do with it.
     *
     * @param removable whether the caller may reword or remove it
     * @param changedSource the memory that it was made from, if that has been reworded or ended since
     */
    public record Listed(
            PublicationView view,
            PublishedText text,
            boolean removable,
            @Nullable Memory changedSource) {
        public boolean sourceReworded() {
            return changedSource != null && changedSource.status() == MemoryStatus.ACTIVE;
        }
    }

    /** The attributes that a publication inherits from its source. */
    private record SourceAttributes(
            Source source,
            ScopeRef scopeRef,
            Kind kind,
            Origin origin,
            @Nullable Instant expiresAt) {}

    private final MemoryLookup lookup;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final ProjectNameResolver projects;
    private final ScopeRepository scopes;
    private final Redactor redactor;
    private final PublicationWriter publicationWriter;
    private final PublicationRepository publications;
    private final PublicationViewService views;
    private final MemoryEditor editor;

    PublicationService(
            MemoryLookup lookup,
            ExperienceRepository experiences,
            ReportRepository reports,
            ProjectNameResolver projects,
            ScopeRepository scopes,
            Redactor redactor,
            PublicationWriter publicationWriter,
            PublicationRepository publications,
            PublicationViewService views,
            MemoryEditor editor) {
        this.lookup = lookup;
        this.experiences = experiences;
        this.reports = reports;
        this.projects = projects;
        this.scopes = scopes;
        this.redactor = redactor;
        this.publicationWriter = publicationWriter;
        this.publications = publications;
        this.views = views;
        this.editor = editor;
    }

    public Published publish(Caller caller, PublishRequest request) {
        return publish(caller, request, true);
    }

    private Published publish(Caller caller, PublishRequest request, boolean titled) {
        caller.requireWriting();
        SourceAttributes sourceFacts = sourceFacts(
                caller,
                FieldChecks.required("source_context_id", request.sourceContextId())
                        .strip());
        caller.writable(sourceFacts.scopeRef().spaceId());
        Space space = destination(caller, request.to(), sourceFacts);
        boolean open = space.id() == Space.PUBLIC.id();
        Scope scope = request.project() != null
                ? projects.scopeOf(caller.visibility(), request.project())
                : open ? Scope.GLOBAL : sourceFacts.scopeRef().scope();
        Claim claim = Claim.of(content(
                        space.id(),
                        titled ? FieldChecks.required("title", request.title()) : request.title(),
                        request.summary()))
                .ofKind(sourceFacts.kind())
                .from(sourceFacts.origin())
                .expiring(sourceFacts.expiresAt());
        ScopeRef target = scopes.open(space.covering(scope).id(), scope);
        return shown(
                caller,
                publicationWriter
                        .publish(target, sourceFacts.source(), claim, caller.userId(), Actor.of(caller))
                        .id());
    }

    /** Publishes a memory, unless it has changed since the version that the caller saw. The title may be empty. */
    public Published publish(Caller caller, Memory memory, int version, String title, String summary, String to) {
        String id = editor.lockAtVersion(memory, version).id().toString();
        return publish(caller, new PublishRequest(id, title, summary, null, to), false);
    }

    public Page<Listed> list(Caller caller, PageRequest page) {
        return publications.list(caller.searching(null), page).map(found -> listed(caller, found));
    }

    /** Returns the publications that were made from these memories. */
    public List<Listed> ofSources(Caller caller, List<MemoryId> ids) {
        List<MemoryId> visible = ids.stream()
                .filter(id -> lookup.find(caller.visibility(), id.toString()).isPresent())
                .toList();
        return listed(caller, publications.ofSources(caller.searching(null), visible));
    }

    private List<Listed> listed(Caller caller, List<Publication> found) {
        return found.stream()
                .map(one -> new Listed(
                        views.of(caller, List.of(one)).get(0),
                        PublicationFormat.read(one.memory().content()).withoutRepeat(),
                        mayChange(caller, one),
                        publications.changedSource(caller.visibility(), one).orElse(null)))
                .toList();
    }

    public Published update(Caller caller, String id, @Nullable String title, @Nullable String summary) {
        return reword(caller, findChangeable(caller, id), FieldChecks.required("title", title), summary);
    }

    /** Rewords a publication. Unlike {@link #update}, this accepts an empty title. */
    public Published reword(Caller caller, String id, String title, String summary) {
        return reword(caller, findChangeable(caller, id), title, summary);
    }

    private Published reword(Caller caller, Publication publication, String title, @Nullable String summary) {
        publicationWriter.reword(
                publication, content(publication.memory().spaceId(), title, summary), Actor.of(caller));
        return shown(caller, publication.memory().id());
    }

    public Unpublished unpublish(Caller caller, String id) {
        Publication publication = findChangeable(caller, id);
        PublicationView view = views.of(caller, List.of(publication)).get(0);
        publicationWriter.unpublish(publication, Actor.of(caller));
        return new Unpublished(view.id(), view.space(), view.ref(), false);
    }

    /** Returns whether the caller may reword or remove a publication that they can see. */
    private static boolean mayChange(Caller caller, Publication publication) {
        long spaceId = publication.memory().spaceId();
        boolean author = Long.valueOf(caller.userId()).equals(publication.authorId());
        if (spaceId == Space.PUBLIC.id()) {
            return !caller.limits().readOnly() && (author || caller.admin());
        }
        return caller.visibility().space(spaceId).role().includes(author ? SpaceRole.WRITER : SpaceRole.ADMIN);
    }

    private SourceAttributes sourceFacts(Caller caller, String id) {
        Optional<Experience> experience =
                id.matches("\\d{1,18}") ? experiences.find(caller.visibility(), Long.parseLong(id)) : Optional.empty();
        return experience.map(this::factsOfExperience).orElseGet(() -> factsOfMemory(lookup.resolve(caller, null, id)));
    }

    private SourceAttributes factsOfExperience(Experience experience) {
        if (!VerificationLevel.of(reports.of(experience)).isVerified()) {
            throw CairnException.conflict(
                    "not_verified",
                    "Only a verified experience can be published; record a success with its proof first.");
        }
        return new SourceAttributes(
                new Source(experience.id(), true), experience.scopeRef(), Kind.PROCEDURE, Origin.USER, null);
    }

    private static SourceAttributes factsOfMemory(Memory memory) {
        Claim claim = memory.claim();
        if (memory.status() != MemoryStatus.ACTIVE || !memory.current().holdsAt(Times.now())) {
            throw CairnException.conflict(
                    "memory_not_active",
                    "Only an active memory that holds now can be published, and this one does not.");
        }
        if (claim.origin().isUntrusted() && !memory.decidedByPerson()) {
            throw CairnException.conflict(
                    "not_curated",
                    "This memory rests on a tool's or a third party's words; a person must confirm it first.");
        }
        // Profiles and summaries are published as facts. A teammate's agent would take a profile to describe that
        // teammate, and only Cairn itself writes summaries.
        Kind kind = claim.kind() == Kind.PROFILE || claim.kind() == Kind.SUMMARY ? Kind.FACT : claim.kind();
        return new SourceAttributes(
                new Source(memory.id().value(), false), memory.scopeRef(), kind, claim.origin(), claim.expiresAt());
    }

    private static Space destination(Caller caller, @Nullable String to, SourceAttributes sourceFacts) {
        Space space = caller.searching(to == null || to.isBlank() ? Space.PUBLIC.name() : to)
                .spaces()
                .get(0);
        if (space.name().equals(Space.PERSONAL)
                || space.id() == sourceFacts.scopeRef().spaceId()) {
            throw CairnException.invalid(
                    "invalid_space", "to must be public, or a team space other than the source's.");
        }
        return space.id() == Space.PUBLIC.id() ? space : caller.writable(space.id());
    }

    /**
     * Finds a publication by its id or its ref ({@code <space>:context:<id>}), and checks that the caller is its author
     * or an admin.
     */
    private Publication findChangeable(Caller caller, String id) {
        Visibility visibility = caller.searching(null);
        Publication publication = publications
                .find(
                        visibility,
                        new MemoryId(FieldChecks.id(
                                "publication",
                                id.substring(id.lastIndexOf(':') + 1).strip())))
                .orElseThrow(() -> FieldChecks.notFound("publication"));
        long spaceId = publication.memory().spaceId();
        caller.requireWriting();
        if (spaceId != Space.PUBLIC.id()) {
            caller.writable(spaceId);
        }
        if (!mayChange(caller, publication)) {
            throw CairnException.forbidden("author_required", "Only its author or an admin can change a publication.");
        }
        return publication;
    }

    private String content(long spaceId, String title, @Nullable String summary) {
        PublishedText text = PublishedText.of(title, FieldChecks.required("summary", summary), redactor);
        return PublicationFormat.write(spaceId == Space.PUBLIC.id() ? text.requireNoUrlOrPath() : text);
    }

    private Published shown(Caller caller, MemoryId id) {
        Publication publication = publications.find(caller.searching(null), id).orElseThrow();
        return new Published(views.of(caller, List.of(publication)).get(0), true);
    }
}
