package dev.cairn.core.evolve;

import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Doubt;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a proposal names, and why. It holds no content.
 *
 * @param cause in Cairn's own words
 * @param doubt the question that a flag asks
 * @param unsure whether the rules cannot settle it, so that it waits for a person under any policy
 */
public record Plan(
        ProposalKind kind,
        String cause,
        List<Subject> subjects,
        Sources sources,
        @Nullable Doubt doubt,
        boolean unsure) {

    /**
     * What new text rests on, besides the subjects.
     *
     * @param through the session's last line that was read
     * @param evidence the words that an induced memory cites
     */
    public record Sources(@Nullable Long sessionId, int through, List<Long> experienceIds, List<Span> evidence) {
        public static final Sources NONE = new Sources(null, 0, List.of(), List.of());
    }

    public static Plan of(ProposalKind kind, String cause, List<Subject> subjects) {
        return new Plan(kind, cause, subjects, Sources.NONE, null, false);
    }

    public static Plan flag(Doubt doubt, List<Subject> subjects) {
        return new Plan(ProposalKind.FLAG, doubt.reason(), subjects, Sources.NONE, doubt, false);
    }

    public Plan from(Sources given) {
        return new Plan(kind, cause, subjects, given, doubt, unsure);
    }

    public Plan forAPerson() {
        return new Plan(kind, cause, subjects, sources, doubt, true);
    }

    public List<MemoryId> ids() {
        return subjects.stream().map(Subject::id).toList();
    }

    public List<MemoryId> ids(Subject.Part part) {
        return subjects.stream()
                .filter(subject -> subject.part() == part)
                .map(Subject::id)
                .toList();
    }

    /** The same for two plans that would do the same to the same versions. */
    public String identity() {
        String named = subjects.stream()
                .filter(subject -> !kind.isSummary() || subject.part() == Subject.Part.SOURCE)
                .map(subject -> subject.id() + "v" + subject.seen().version()
                        + (kind == ProposalKind.RECHECK ? "@" + subject.seen().verifiedAt() : ""))
                .sorted()
                .collect(Collectors.joining(" "));
        return String.join(
                "/", kind.label(), named, sources.sessionId() + ":" + sources.through(), "" + sources.experienceIds());
    }
}
