package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.work.Todo;
import dev.cairn.domain.context.ProjectBrief.BriefEntry;
import dev.cairn.domain.context.ProjectBrief.BriefGroup;
import dev.cairn.domain.context.ProjectBrief.BriefHeading;
import dev.cairn.domain.context.StartContextBuilder.StartContext;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.memories.MemoryView;
import dev.cairn.domain.memories.MemoryViewService;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.workingmemory.WorkingMemoryService;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a scope's brief, which shows a person the context that an agent would get at the start of a session. */
@Singleton
public class BriefService {
    /** A quoted sentence whose {@link UserStatement#score} is below this is listed under "other", not under decisions. */
    private static final double LIKELY_DECISION = 1;

    /**
     * The brief as the REST API returns it: the text that the agent would get, and the user's sentences that it quotes.
     */
    public record Brief(Scope scope, String block, List<UserStatement.View> statements) {}

    private final StartContextBuilder startContexts;
    private final ReviewGate reviews;
    private final MemoryViewService views;
    private final WorkingMemoryService work;
    private final ProjectNameResolver projects;
    private final TimeZoneService zones;

    BriefService(
            StartContextBuilder startContexts,
            ReviewGate reviews,
            MemoryViewService views,
            WorkingMemoryService work,
            ProjectNameResolver projects,
            TimeZoneService zones) {
        this.startContexts = startContexts;
        this.reviews = reviews;
        this.views = views;
        this.work = work;
        this.projects = projects;
        this.zones = zones;
    }

    public Brief read(Caller caller, @Nullable String space, @Nullable String scopeName, @Nullable String timezone) {
        Visibility visibility = caller.visibility(space).in(zones.of(caller, timezone));
        Scope scope = projects.resolveAlias(visibility, Scope.parse(scopeName));
        HookContext hook = HookContext.preview(caller, visibility, scope);
        StartContext opening =
                startContexts.build(hook, reviews.check(visibility, scope, false), StartContextBuilder.USUAL_BYTES);
        return new Brief(
                scope,
                opening.block(),
                opening.quoted().statements().stream().map(UserStatement::view).toList());
    }

    /** Returns the brief sorted into headings, for the console. */
    public ProjectBrief read(Caller caller, Visibility visibility, Scope scope) {
        ReviewGate.GateStatus gate = reviews.check(visibility, scope, false);
        StartContext opening = startContexts.build(
                HookContext.preview(caller, visibility, scope), gate, StartContextBuilder.USUAL_BYTES);
        boolean held = gate.blocked().isPresent();
        List<String> todos = work.find(visibility, caller.userId(), scope, null).filter(memory -> !held).stream()
                .flatMap(memory -> memory.state().todos().stream())
                .filter(todo -> !todo.done())
                .map(Todo::content)
                .toList();
        List<BriefEntry> entries = new ArrayList<>();
        List<MemoryView> shown = views.of(caller, opening.memories());
        for (int i = 0; i < shown.size(); i++) {
            entries.add(entry(caller, opening.memories().get(i), shown.get(i).evidence()));
        }
        opening.quoted().statements().forEach(said -> entries.add(entry(said)));
        entries.sort(Comparator.comparing(BriefEntry::at).reversed());
        boolean hasWork = !opening.tasks().isEmpty() || !todos.isEmpty();
        return new ProjectBrief(
                scope,
                opening.block(),
                held,
                Stream.of(BriefHeading.values())
                        .map(heading -> new BriefGroup(
                                heading,
                                entries.stream()
                                        .filter(entry -> entry.heading() == heading)
                                        .toList()))
                        .filter(group ->
                                !group.entries().isEmpty() || (group.heading() == BriefHeading.OPEN && hasWork))
                        .toList(),
                opening.tasks(),
                todos,
                opening.quoted().excerpts().stream()
                        .map(excerpt -> excerpt.turn().withText(excerpt.text(), null))
                        .toList());
    }

    private BriefEntry entry(Caller caller, Memory memory, List<Evidence> evidence) {
        String text = memory.claim().content();
        List<Evidence> quotes = evidence;
        String before = null;
        Instant since = memory.current().validFrom();
        for (MemoryViewService.VersionView version : memory.latestVersion() == 1
                ? List.<MemoryViewService.VersionView>of()
                : views.history(caller, memory)) {
            boolean sameText = version.claim().content().equals(text);
            // If the current version has no evidence, take it from a version with the same text or the same start date.
            // The same start date means that one version corrects the other.
            if (quotes.isEmpty() && (sameText || version.validFrom().equals(since))) {
                quotes = version.evidence();
            }
            if (!sameText
                    && version.validFrom().isBefore(since)
                    && !version.validFrom().equals(version.validTo())) {
                before = version.claim().content();
            }
        }
        return new BriefEntry(
                memory.id().toString(), heading(memory.claim()), text, since, memory, null, quotes, before);
    }

    private static BriefEntry entry(UserStatement said) {
        return new BriefEntry(
                said.id(),
                heading(said),
                said.text(),
                said.turn().at(),
                null,
                said.turn().withText("", null),
                List.of(),
                null);
    }

    private static BriefHeading heading(UserStatement said) {
        if (said.score() < StatementFinder.MIN_SHOWN_SCORE) {
            return BriefHeading.OTHER;
        }
        return switch (said.likelyKind()) {
            case FACT -> BriefHeading.OPEN;
            case CONSTRAINT -> BriefHeading.RULES;
            default -> said.score() >= LIKELY_DECISION ? BriefHeading.DECISIONS : BriefHeading.OTHER;
        };
    }

    private static BriefHeading heading(Claim claim) {
        if (claim.tags().contains(ProjectBrief.OPEN_TAG)) {
            return BriefHeading.OPEN;
        }
        return switch (claim.kind()) {
            case DECISION -> BriefHeading.DECISIONS;
            case CONSTRAINT, PREFERENCE, PROCEDURE -> BriefHeading.RULES;
            case FACT, PROFILE, EPISODE, SUMMARY -> BriefHeading.FACTS;
        };
    }
}
