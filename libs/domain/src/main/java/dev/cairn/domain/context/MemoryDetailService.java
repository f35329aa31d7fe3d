package dev.cairn.domain.context;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskBlockFormatter;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.search.Hit;
import dev.cairn.search.Leg;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.WholeRuleFormatter;
import dev.cairn.store.memory.EvidenceRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Serves a memory at three levels of detail. A search returns summaries, and the caller reads more where needed. */
@Singleton
public class MemoryDetailService {
    private static final int SUMMARY_CHARS = 240;
    private static final int DETAIL_CHARS = 1200;
    private static final int DEFAULT_HITS = 10;
    private static final String REFERENCE = "reference";
    private static final ExcerptSelector FROM_START = new ExcerptSelector("");

    public record SummaryQuery(
            @Arg("A question or keywords.") String query,

            @Arg("A project's name; global is always included. Default: every project.") @Nullable
            String project,

            @Arg("How many. Default 10.") @Nullable Integer topK,

            @Arg(
                    "Only these: fact, decision, preference, constraint, user_profile, playbook, session_summary, reference.")
            @Nullable
            List<String> contentTypes,

            @Arg("ISO 8601 time: what held then.") @Nullable String asOf,
            @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone) {}

    public record Summaries(int count, List<Summary> results, SearchResult.@Nullable UnknownScope unknownScope) {}

    /** A search result at the lowest level of detail. {@code scope} is either "project" or "global". */
    public record Summary(
            MemoryId id,
            String identityKey,
            String l0,
            String contentType,
            String scope,
            String project,
            MemoryStatus status,
            Tier tier,
            double confidence,
            int importance,
            double score,
            List<String> matchTypes,
            List<String> matchLayers,
            List<String> availableLayers,
            String space,
            @Nullable String author) {}

    public record LayerRequest(
            @Arg("A memory's id or key.") String id,

            @Arg("l0 (summary), l1 (detail, the default) or l2 (full, with its evidence).") @Nullable
            String layer) {}

    public record Layer(MemoryId id, String layer, String content) {}

    private final SearchFieldValidator fields;
    private final ProjectNameResolver projects;
    private final Retrieval retrieval;
    private final MemoryLookup lookup;
    private final EvidenceRepository evidenceRepository;
    private final TaskRepository tasks;
    private final TimeZoneService zones;

    MemoryDetailService(
            SearchFieldValidator fields,
            ProjectNameResolver projects,
            Retrieval retrieval,
            MemoryLookup lookup,
            EvidenceRepository evidenceRepository,
            TaskRepository tasks,
            TimeZoneService zones) {
        this.fields = fields;
        this.projects = projects;
        this.retrieval = retrieval;
        this.lookup = lookup;
        this.evidenceRepository = evidenceRepository;
        this.tasks = tasks;
        this.zones = zones;
    }

    /** Whether the memory is active and its current version is valid now. */
    public static boolean isValidNow(Memory memory) {
        return memory.status() == MemoryStatus.ACTIVE && memory.current().holdsAt(Instant.now());
    }

    public Summaries search(Caller caller, @Nullable String space, SummaryQuery request) {
        Visibility visibility = caller.searching(space).in(zones.of(caller, request.timezone(), request.asOf()));
        List<String> types = Objects.requireNonNullElse(request.contentTypes(), List.of());
        boolean reference = types.stream().anyMatch(REFERENCE::equals);
        Set<Kind> kinds = types.stream()
                .filter(type -> !REFERENCE.equals(type))
                .map(MemoryDetailService::kind)
                .collect(Collectors.toSet());
        int hits = SearchFieldValidator.hits("top_k", request.topK(), DEFAULT_HITS);
        String project = request.project();
        Scope scope = project == null || project.isBlank() ? null : projects.scopeOf(visibility, project);
        // "reference" is a tier and not a kind, so the search cannot filter by it. More hits are fetched and filtered
        // here.
        SearchQuery query = SearchQuery.of(
                        fields.query(request.query()),
                        scope,
                        ResultBudget.ofMemories(reference ? ResultBudget.MAX_HITS : hits, 0))
                .at(Times.parseDay("as_of", request.asOf(), visibility.zone(), visibility.zone()))
                .ofKinds(reference ? Set.of() : kinds);
        SearchResult found = retrieval.search(visibility, query);
        List<Summary> results = found.memories().stream()
                .filter(hit -> !reference || hit.tier() == Tier.REFERENCE || kinds.contains(hit.kind()))
                .limit(hits)
                .map(MemoryDetailService::summary)
                .toList();
        return new Summaries(results.size(), results, found.unknownScope());
    }

    public Layer read(Caller caller, @Nullable String space, LayerRequest request) {
        Optional<Task> checkpoint = request.id().matches("\\d{1,18}")
                ? tasks.atCheckpoint(caller.searching(space), Long.parseLong(request.id()))
                : Optional.empty();
        if (checkpoint.isPresent()) {
            return new Layer(
                    new MemoryId(checkpoint.get().checkpointId()),
                    "l1",
                    TaskBlockFormatter.detail(checkpoint.get(), zones.of(caller)));
        }
        Memory memory = lookup.toRead(caller, space, request.id());
        if (!isValidNow(memory)) {
            throw FieldChecks.notFound("memory");
        }
        Claim claim = memory.claim();
        String whole = claim.detail() == null ? claim.content() : claim.content() + "\n\n" + claim.detail();
        return switch (Objects.requireNonNullElse(request.layer(), "l1").strip().toLowerCase(Locale.ROOT)) {
            case "l0", "summary" ->
                new Layer(memory.id(), "l0", shortened(claim.kind(), memory.id(), claim.content(), SUMMARY_CHARS));
            case "l1", "detail" ->
                new Layer(memory.id(), "l1", shortened(claim.kind(), memory.id(), whole, DETAIL_CHARS));
            case "l2", "full" ->
                new Layer(memory.id(), "l2", quotes(caller.visibility().in(zones.of(caller)), memory) + whole);
            default ->
                throw CairnException.invalid("invalid_layer", "layer must be l0 (summary), l1 (detail) or l2 (full).");
        };
    }

    private String quotes(Visibility visibility, Memory memory) {
        long version = memory.current().id();
        return evidenceRepository.evidence(visibility, List.of(version)).getOrDefault(version, List.of()).stream()
                .filter(evidence -> InjectionDetector.find(evidence.quote()).isEmpty())
                .map(evidence -> "%s, %s, %s/%s line %d: %s\n\n"
                        .formatted(
                                evidence.role().label(),
                                LocalDate.ofInstant(evidence.at(), visibility.zone()),
                                evidence.source(),
                                evidence.sessionId(),
                                evidence.line(),
                                evidence.quote()))
                .collect(Collectors.joining());
    }

    private static Summary summary(Hit.OfMemory hit) {
        return new Summary(
                hit.memoryId(),
                hit.key(),
                shortened(hit.kind(), hit.memoryId(), hit.text(), SUMMARY_CHARS),
                contentType(hit.kind()),
                hit.scope().isGlobal() ? "global" : "project",
                ProjectNameResolver.nameOf(hit.scope()),
                MemoryStatus.ACTIVE,
                hit.tier(),
                hit.confidence(),
                hit.importance(),
                hit.score(),
                hit.foundBy().stream()
                        .map(leg -> leg == Leg.LEXICAL ? "lexical" : "vector")
                        .toList(),
                List.of(hit.text().length() <= SUMMARY_CHARS ? "l0" : "l1"),
                List.of("l0", "l1", "l2"),
                hit.space(),
                hit.author());
    }

    /**
     * Shortens a memory's text to {@code chars}. A constraint, decision or preference is never cut, because a part of
     * it could mislead. It is shown whole up to {@link #DETAIL_CHARS}, and beyond that replaced by a reference.
     */
    private static String shortened(Kind kind, MemoryId id, String text, int chars) {
        return kind.isRule() ? WholeRuleFormatter.within(DETAIL_CHARS, id, text) : FROM_START.marked(text, chars);
    }

    private static String contentType(Kind kind) {
        return switch (kind) {
            case PROCEDURE -> "playbook";
            case SUMMARY -> "session_summary";
            case FACT, DECISION, PREFERENCE, CONSTRAINT, PROFILE, EPISODE -> kind.attribute();
        };
    }

    private static Kind kind(@Nullable String contentType) {
        String type = Objects.requireNonNullElse(contentType, "");
        return switch (type) {
            case "workflow_policy", "playbook", "experience" -> Kind.PROCEDURE;
            case "session_summary", "project_summary" -> Kind.SUMMARY;
            case "workstream_checkpoint" -> Kind.EPISODE;
            default -> Kind.parse("content_types", type);
        };
    }
}
