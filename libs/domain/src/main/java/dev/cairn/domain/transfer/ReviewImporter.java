package dev.cairn.domain.transfer;

import static dev.cairn.domain.transfer.MemoryImporter.MEMORY;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Singleton
class ReviewImporter implements ItemImporter<ReviewItem> {
    private static final Pattern NAMED_MEMORY = Pattern.compile("(?<=memory )\\d+");

    private final MemoryRepository memories;
    private final MemoryWriter ledger;
    private final MemoryRows rows;
    private final MemoryHistoryWriter adoption;

    ReviewImporter(MemoryRepository memories, MemoryWriter ledger, MemoryRows rows, MemoryHistoryWriter adoption) {
        this.memories = memories;
        this.ledger = ledger;
        this.rows = rows;
        this.adoption = adoption;
    }

    @Override
    public Class<ReviewItem> type() {
        return ReviewItem.class;
    }

    @Override
    public Outcome apply(ReviewItem item, ImportStep step) {
        long id = step.markedId(MEMORY, item.memory()).orElseThrow(() -> ImportStep.orphaned(MEMORY));
        if (id == 0) {
            return Outcome.ADDED;
        }
        Memory memory =
                ledger.lock(memories.find(step.space(), new MemoryId(id)).orElseThrow(ImportStep::erased));
        boolean gone = memory.status() == MemoryStatus.ARCHIVED || memory.status() == MemoryStatus.DELETED;
        if (rows.hasReview(memory.id(), item) || (gone && item.status() == Review.Status.PENDING)) {
            return Outcome.UNCHANGED;
        }
        MemoryId related = local(item.related(), step);
        // The reason names the other memory by the id that it had elsewhere.
        String reason = related == null
                ? item.reason()
                : NAMED_MEMORY.matcher(item.reason()).replaceFirst(related.toString());
        ReviewReason doubt =
                new ReviewReason(item.code(), reason, related, item.replaces() && related != null, item.refused());
        return step.write(() -> adoption.adoptReview(memory, doubt, item, local(item.result(), step)));
    }

    private @Nullable MemoryId local(@Nullable String ref, ImportStep step) {
        return step.markedId(MEMORY, ref)
                .flatMap(id -> memories.find(step.space(), new MemoryId(id)))
                .map(Memory::id)
                .orElse(null);
    }
}
