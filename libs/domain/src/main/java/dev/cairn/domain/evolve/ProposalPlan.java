package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.ReviewReason;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a proposal would change, and why. It holds ids, and no text of a memory.
 *
 * @param cause the explanation that Cairn wrote for the proposal
 * @param doubt the reason for review, if the proposal flags a memory
 * @param unsure whether a person must decide, whatever the promotion policy is
 */
public record ProposalPlan(
        ProposalKind kind,
        String cause,
        List<ProposalMemory> subjects,
        Sources sources,
        @Nullable ReviewReason doubt,
        boolean unsure) {

    /**
     * The sources of a proposal's new text, apart from memories.
     *
     * @param through the line number of the last turn that a session's summary covers
     * @param evidence the passages that a new memory from {@link PatternProposer} will cite
     */
    public record Sources(@Nullable Long sessionId, int through, List<Long> experienceIds, List<Span> evidence) {
        public static final Sources NONE = new Sources(null, 0, List.of(), List.of());
    }

    public static ProposalPlan of(ProposalKind kind, String cause, List<ProposalMemory> subjects) {
        return new ProposalPlan(kind, cause, subjects, Sources.NONE, null, false);
    }

    public static ProposalPlan flag(ReviewReason doubt, List<ProposalMemory> subjects) {
        return new ProposalPlan(ProposalKind.FLAG, doubt.reason(), subjects, Sources.NONE, doubt, false);
    }

    public ProposalPlan from(Sources given) {
        return new ProposalPlan(kind, cause, subjects, given, doubt, unsure);
    }

    public ProposalPlan forAPerson() {
        return new ProposalPlan(kind, cause, subjects, sources, doubt, true);
    }

    public List<MemoryId> ids() {
        return subjects.stream().map(ProposalMemory::id).toList();
    }

    public List<MemoryId> ids(ProposalMemory.Part part) {
        return subjects.stream()
                .filter(subject -> subject.part() == part)
                .map(ProposalMemory::id)
                .toList();
    }

    /** Returns a key that is equal for two plans that would make the same change to the same memory versions. */
    public String identity() {
        String named = subjects.stream()
                .filter(subject -> !kind.isSummary() || subject.part() == ProposalMemory.Part.SOURCE)
                .map(subject -> subject.id() + "v" + subject.seen().version()
                        + (kind == ProposalKind.RECHECK ? "@" + subject.seen().verifiedAt() : ""))
                .sorted()
                .collect(Collectors.joining(" "));
        return String.join(
                "/", kind.label(), named, sources.sessionId() + ":" + sources.through(), "" + sources.experienceIds());
    }
}
