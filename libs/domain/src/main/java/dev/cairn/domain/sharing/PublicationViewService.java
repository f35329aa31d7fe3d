package dev.cairn.domain.sharing;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.experience.VerificationLevel;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.store.memory.PublicationRepository;
import dev.cairn.store.memory.PublicationRepository.Publication;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds the views of publications (memories and experiences that were published to a team or to everyone). Of the
 * private original, other users see only how well it is verified.
 */
@Singleton
public class PublicationViewService {
    /**
     * The number of search results that are checked for published experiences. Those are stored as memories of the kind
     * {@code procedure}, so they are mixed with other procedures.
     */
    private static final int PROCEDURES = 20;

    /** A publication as the API shows it. Only its author is given {@code sourceContextId}. */
    public record PublicationView(
            MemoryId id,
            String space,
            String ref,
            String title,
            String summary,
            String project,
            Scope scope,
            @Nullable String author,
            VerificationLevel.Validation verification,
            boolean active,
            @Nullable Long sourceContextId) {}

    private final PublicationRepository publications;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final AuthorRepository authors;
    private final Retrieval retrieval;

    PublicationViewService(
            PublicationRepository publications,
            ExperienceRepository experiences,
            ReportRepository reports,
            AuthorRepository authors,
            Retrieval retrieval) {
        this.publications = publications;
        this.experiences = experiences;
        this.reports = reports;
        this.authors = authors;
        this.retrieval = retrieval;
    }

    /** Searches for published experiences that match a problem and are still verified, best first. */
    public List<PublicationView> verified(Caller caller, Visibility visibility, String query, Scope scope, int limit) {
        if (!publications.anyExperience(visibility)) {
            return List.of();
        }
        SearchQuery search = SearchQuery.of(query, scope, ResultBudget.ofMemories(PROCEDURES, 0))
                .ofKinds(Set.of(Kind.PROCEDURE));
        List<Publication> found = retrieval.search(visibility, search).memories().stream()
                .flatMap(hit -> publications.find(visibility, hit.memoryId()).stream())
                .filter(publication -> verification(publication).isVerified())
                .limit(limit)
                .toList();
        return of(caller, found);
    }

    public List<PublicationView> of(Caller caller, List<Publication> found) {
        Function<Memory, SpaceAndAuthor> bylines = authors.ofMemories(
                caller.searching(null), found.stream().map(Publication::memory).toList());
        return found.stream()
                .map(publication -> view(caller, publication, bylines.apply(publication.memory())))
                .toList();
    }

    private PublicationView view(Caller caller, Publication publication, SpaceAndAuthor byline) {
        Memory memory = publication.memory();
        PublishedText text = PublicationFormat.read(memory.content());
        return new PublicationView(
                memory.id(),
                byline.space(),
                byline.space() + ":context:" + memory.id(),
                Objects.requireNonNullElse(text.title(), ""),
                text.summary(),
                ProjectNameResolver.nameOf(memory.scopeRef().scope()),
                memory.scopeRef().scope(),
                byline.author(),
                verification(publication).validation(),
                memory.status() == MemoryStatus.ACTIVE,
                Optional.ofNullable(publication.source())
                        .filter(source -> Long.valueOf(caller.userId()).equals(publication.authorId()))
                        .map(PublicationRepository.Source::id)
                        .orElse(null));
    }

    private VerificationLevel verification(Publication publication) {
        Long space = publication.experienceSpaceId();
        PublicationRepository.Source source = publication.source();
        return VerificationLevel.of(
                space == null || source == null
                        ? List.of()
                        : experiences
                                .find(Visibility.ofSpace(space), source.id())
                                .map(reports::of)
                                .orElse(List.of()));
    }

    public Page<PublicationView> list(Caller caller, Visibility visibility, PageRequest page) {
        return publications.list(visibility, page).map(found -> of(caller, found));
    }
}
