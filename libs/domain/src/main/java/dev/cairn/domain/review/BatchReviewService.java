package dev.cairn.domain.review;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.review.ReviewGuidance;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.ContentLength;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.memories.GuidanceRepository;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives one answer to many review items (a batch) after a preview. It can also save the answer as {@link ReviewGuidance},
 * which then answers matching items automatically.
 */
@Singleton
public class BatchReviewService {
    private static final int MAX_ITEMS = 100;
    private static final int MAX_EXCEPTIONS = 20;
    private static final int MIN_PHRASE_LENGTH = 4;
    /**
     * Words that are too common to make up a saved guidance's phrase by themselves, because it would match nearly every
     * item.
     */
    private static final Set<String> GENERIC = Set.of(
            "the", "a", "an", "is", "are", "this", "that", "with", "from", "have", "user", "users", "project", "code",
            "memory", "用户", "项目", "代码", "我们", "这个");

    private final ReviewService reviewService;
    private final GuidanceRepository guidance;
    private final SpaceHashKeyRepository keys;
    private final Redactor redactor;
    private final AuditLog audit;

    BatchReviewService(
            ReviewService reviewService,
            GuidanceRepository guidance,
            SpaceHashKeyRepository keys,
            Redactor redactor,
            AuditLog audit) {
        this.reviewService = reviewService;
        this.guidance = guidance;
        this.keys = keys;
        this.redactor = redactor.keepingEmails();
        this.audit = audit;
    }

    /** A request to answer all matching review items. Without {@code previewToken} it only returns a preview. */
    public record BatchRequest(
            @Nullable String space,
            @Nullable String action,
            @Nullable String scope,
            @Nullable String code,
            @Nullable String sessionId,
            @Nullable String phrase,
            @Nullable List<@Nullable String> exceptions,
            @Nullable String previewToken,
            @Nullable Boolean saveAsGuidance) {}

    /**
     * The preview or the result of answering a batch.
     *
     * @param excluded matching items that are left unanswered, because they contain one of the request's exceptions, or
     *     because the answer is to approve and the admission gate refused their text
     * @param more the number of further matching items that did not fit in this batch
     */
    public record Batch(
            boolean applied,
            String previewToken,
            List<ReviewView> items,
            List<ReviewView> excluded,
            int more,
            @Nullable Long guidanceId) {}

    /** The pending review items that have the same scope, reason code and session. */
    public record Group(
            String space,
            String scope,
            String code,
            @Nullable String sessionId,
            int count,
            ReviewView first) {}

    public List<Group> groups(Caller caller, Visibility visibility, @Nullable Scope scope) {
        return pending(caller, visibility, scope).stream()
                .collect(Collectors.groupingBy(
                        item -> List.of(
                                item.space(), item.scope(), item.code(), Objects.toString(item.sessionId(), "")),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(items -> {
                    ReviewView first = items.get(0);
                    return new Group(
                            first.space(), first.scope(), first.code(), first.sessionId(), items.size(), first);
                })
                .toList();
    }

    @Transactional
    public Batch run(Caller caller, @Nullable String spaceName, BatchRequest request) {
        caller.requirePerson("review in batches");
        Space space = caller.writable(spaceName);
        ReviewGuidance rule = rule(request);
        Batch preview = preview(caller, space, rule, request.sessionId());
        if (request.previewToken() == null) {
            return preview;
        }
        if (!preview.previewToken().equals(request.previewToken())) {
            throw CairnException.conflict(
                    "stale_preview", "The items or the request have changed since the preview; preview again.");
        }
        List<ReviewView> resolved = preview.items().stream()
                .map(item -> reviewService.find(caller, Long.toString(item.id())))
                // Each item is read again just before it is answered, because discarding an earlier item may have
                // withdrawn it.
                .map(item -> answer(caller, item, rule.action()))
                .toList();
        Long saved = null;
        if (Boolean.TRUE.equals(request.saveAsGuidance())) {
            saved = guidance.add(space.id(), caller.userId(), rule);
            audit.record(space.id(), caller.userId(), "guidance.added", saved);
        }
        return new Batch(true, preview.previewToken(), resolved, preview.excluded(), preview.more(), saved);
    }

    @Transactional
    public void dropGuidance(Caller caller, @Nullable String spaceName, long id) {
        caller.requirePerson("remove guidance");
        Space space = caller.writable(spaceName);
        if (!guidance.remove(space.id(), id)) {
            throw FieldChecks.notFound("guidance");
        }
        audit.record(space.id(), caller.userId(), "guidance.removed", id);
    }

    private ReviewView answer(Caller caller, Review item, ReviewAction action) {
        return reviewService.show(
                caller,
                item.status() == Review.Status.PENDING ? reviewService.resolve(caller, item, action, null) : item);
    }

    private Batch preview(Caller caller, Space space, ReviewGuidance rule, @Nullable String sessionId) {
        List<ReviewView> covered = pending(caller, caller.visibility(space.name()), rule.scope()).stream()
                .filter(item -> sessionId == null || sessionId.equals(item.sessionId()))
                .filter(item -> rule.covers(new Scope(item.scope()), item.code(), item.content()))
                .toList();
        List<ReviewView> matched =
                covered.stream().filter(item -> !isExcluded(item, rule)).toList();
        List<ReviewView> items = matched.stream().limit(MAX_ITEMS).toList();
        List<String> states =
                items.stream().map(item -> item.id() + ":" + item.version()).toList();
        String token = HexFormat.of().formatHex(keys.hash(space.id()).of(Json.write(rule), Json.write(states)));
        List<ReviewView> excluded = covered.stream()
                .filter(item -> isExcluded(item, rule))
                .limit(MAX_ITEMS)
                .toList();
        return new Batch(false, token, items, excluded, matched.size() - items.size(), null);
    }

    private static boolean isExcluded(ReviewView item, ReviewGuidance rule) {
        return rule.excepts(item.content()) || (item.refused() && rule.action() == ReviewAction.APPROVE);
    }

    private List<ReviewView> pending(Caller caller, Visibility visibility, @Nullable Scope scope) {
        List<ReviewView> items = new ArrayList<>();
        String cursor = null;
        do {
            Page<ReviewView> page = reviewService.list(
                    caller, visibility, scope, Review.Status.PENDING, PageRequest.parse(cursor, null));
            items.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);
        return items;
    }

    /** Validates imported guidance, with the same limits as for a batch request. */
    public ReviewGuidance checked(ReviewGuidance given) {
        String code = given.code() == null ? null : CleanText.of(given.code());
        return rule(new BatchRequest(
                null,
                given.action().label(),
                given.scope() == null ? null : given.scope().name(),
                code,
                null,
                given.phrase(),
                new ArrayList<>(given.exceptions()),
                null,
                true));
    }

    private ReviewGuidance rule(BatchRequest request) {
        ReviewAction action = ReviewService.action(request.action());
        if (action != ReviewAction.APPROVE && action != ReviewAction.DISCARD) {
            throw CairnException.invalid("invalid_action", "A batch's action is approve or discard.");
        }
        List<@Nullable String> exceptions = Objects.requireNonNullElse(request.exceptions(), List.of());
        if (exceptions.size() > MAX_EXCEPTIONS) {
            throw CairnException.invalid(
                    "too_many_exceptions", "exceptions may hold at most " + MAX_EXCEPTIONS + " phrases.");
        }
        String phrase = words("phrase", request.phrase());
        if (Boolean.TRUE.equals(request.saveAsGuidance()) && isGeneric(phrase)) {
            throw CairnException.invalid(
                    "generic_phrase", "Guidance needs a phrase that picks out its items, such as a system's name.");
        }
        return new ReviewGuidance(
                Scope.parseFilter(request.scope()),
                FieldChecks.name("code", request.code()),
                phrase,
                exceptions.stream()
                        .flatMap(text -> Stream.ofNullable(words("An exception", text)))
                        .toList(),
                action);
    }

    private @Nullable String words(String field, @Nullable String text) {
        String given = FieldChecks.name(field, text);
        return given == null ? null : redactor.redact(given).text().strip();
    }

    private static boolean isGeneric(@Nullable String phrase) {
        return phrase == null
                || ContentLength.of(phrase) < MIN_PHRASE_LENGTH
                || GENERIC.containsAll(List.of(Scope.slug(phrase).split("-", -1)));
    }
}
