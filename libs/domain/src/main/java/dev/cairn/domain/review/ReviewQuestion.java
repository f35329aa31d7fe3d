package dev.cairn.domain.review;

import dev.cairn.core.compare.ComparedText;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.memories.MemoryView;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A review item as the console presents it, with the possible answers.
 *
 * @param stored the existing memories that the item's text conflicts with or would replace
 * @param answers the possible answers, the most likely first; empty once the item is resolved
 */
public record ReviewQuestion(ReviewView item, List<MemoryView> stored, List<ReviewAnswer> answers) {
    /** With these reason codes, the text under review is more likely wrong than right. */
    private static final Set<String> DOUBTS = Set.of("older_conversation", "weaker_evidence", "mismatch", "unhelpful");

    /** The effect that an answer would have on the text under review. */
    public enum ReviewEffect implements Labelled {
        /** The text becomes, or stays, a memory. */
        KEEP,
        /** The text is kept alongside the stored memory. */
        KEEP_BOTH,
        /** Approving the text replaces the stored memory. */
        REPLACE,
        /** The text replaces the stored memory, whereas approving it would keep both. */
        SUPERSEDE,
        /** The text was never shown to agents, and is archived. */
        DISCARD,
        /** The text is an active memory, and is deleted. */
        DELETE
    }

    public record ReviewAnswer(ReviewAction action, ReviewEffect effect) {}

    /** Builds the question for an item. {@code ended} are the memories that an approval would replace or end. */
    static ReviewQuestion of(ReviewView item, Memory memory, List<MemoryView> ended) {
        MemoryView related = item.related();
        boolean other = related != null && ended.stream().noneMatch(each -> each.id() == related.id());
        List<MemoryView> stored = Stream.concat(ended.stream(), other ? Stream.of(related) : Stream.empty())
                .toList();
        if (item.status() != Review.Status.PENDING) {
            return new ReviewQuestion(item, stored, List.of());
        }
        boolean rival = related != null
                && other
                && related.status() == MemoryStatus.ACTIVE
                && related.scope().equals(item.scope());
        ReviewEffect keeps = rival ? ReviewEffect.KEEP_BOTH : ReviewEffect.KEEP;
        ReviewAnswer approve = new ReviewAnswer(ReviewAction.APPROVE, ended.isEmpty() ? keeps : ReviewEffect.REPLACE);
        ReviewAnswer supersede = new ReviewAnswer(ReviewAction.SUPERSEDE, ReviewEffect.SUPERSEDE);
        ReviewAnswer discard = new ReviewAnswer(
                ReviewAction.DISCARD,
                memory.status() == MemoryStatus.CANDIDATE ? ReviewEffect.DISCARD : ReviewEffect.DELETE);
        List<ReviewAnswer> answers =
                new ArrayList<>(rival ? List.of(approve, supersede, discard) : List.of(approve, discard));
        ReviewAnswer likely = approve;
        if (item.refused()
                || DOUBTS.contains(item.code())
                || (item.code().equals("low_confidence") && !ended.isEmpty())) {
            likely = discard;
        } else if (related != null && rival && contradicts(item, related)) {
            likely = memory.current().validFrom().isBefore(related.validFrom()) ? discard : supersede;
        }
        answers.remove(likely);
        answers.add(0, likely);
        return new ReviewQuestion(item, stored, answers);
    }

    /**
     * Returns whether the item's text is taken to contradict the related memory. This is assumed for every reason code
     * but {@code near_miss} (two similar texts), where the texts must differ in exactly one value.
     */
    private static boolean contradicts(ReviewView item, MemoryView related) {
        return !item.code().equals("near_miss")
                || Differences.differInOneValue(
                        new ComparedText(item.content()),
                        new ComparedText(related.claim().content()));
    }
}
