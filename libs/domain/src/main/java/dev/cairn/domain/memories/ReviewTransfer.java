package dev.cairn.domain.memories;

import static dev.cairn.domain.spi.ImportChecks.require;
import static dev.cairn.domain.spi.ImportStepContext.MEMORY;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.domain.screening.AgentTextValidator;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Singleton
class ReviewTransfer implements ItemTransfer<ReviewItem> {
    private static final int REASON_CHARS = 2000;
    private static final Pattern NAMED_MEMORY = Pattern.compile("(?<=memory )\\d+");

    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;
    private final MemoryTransferRepository rows;
    private final AgentTextValidator text;
    private final ReviewRepository reviews;

    ReviewTransfer(
            MemoryRepository memories,
            MemoryWriter memoryWriter,
            MemoryTransferRepository rows,
            AgentTextValidator text,
            ReviewRepository reviews) {
        this.reviews = reviews;
        this.text = text;
        this.memories = memories;
        this.memoryWriter = memoryWriter;
        this.rows = rows;
    }

    @Override
    public Outcome apply(ReviewItem item, ImportStepContext step) {
        long id = step.markedId(MEMORY, item.memory()).orElseThrow(() -> ImportStepContext.orphaned(MEMORY));
        if (id == 0) {
            return Outcome.ADDED;
        }
        Memory memory =
                memoryWriter.lock(memories.find(step.space(), new MemoryId(id)).orElseThrow(ImportStepContext::erased));
        boolean gone = memory.status() == MemoryStatus.ARCHIVED || memory.status() == MemoryStatus.DELETED;
        if (rows.hasReview(memory.id(), item) || (gone && item.status() == Review.Status.PENDING)) {
            return Outcome.UNCHANGED;
        }
        MemoryId related = local(item.related(), step);
        // The reason contains the other memory's id from the exporting server, which is replaced by the local id.
        String reason = related == null
                ? item.reason()
                : NAMED_MEMORY.matcher(item.reason()).replaceFirst(related.toString());
        ReviewReason doubt =
                new ReviewReason(item.code(), reason, related, item.replaces() && related != null, item.refused());
        List<MemoryId> ends = Stream.ofNullable(item.ends())
                .flatMap(List::stream)
                .flatMap(ref -> Stream.ofNullable(local(ref, step)))
                .toList();
        return step.write(() -> {
            long reviewId = reviews.add(memory, doubt).id();
            rows.setReview(reviewId, memory.id(), item, local(item.result(), step));
            reviews.addEndings(reviewId, ends);
        });
    }

    private @Nullable MemoryId local(@Nullable String ref, ImportStepContext step) {
        return step.markedId(MEMORY, ref)
                .flatMap(id -> memories.find(step.space(), new MemoryId(id)))
                .map(Memory::id)
                .orElse(null);
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        rows.exportReviews(request, out);
    }

    @Override
    public ReviewItem clean(ReviewItem review) {
        require(review.code().matches("[a-z_]{1,40}"), "code must be a word in lower case.");
        return new ReviewItem(
                ItemRefs.checked(review.memory()),
                ItemRefs.optional(review.related()),
                review.replaces(),
                review.refused(),
                review.code(),
                text.read("reason", review.reason(), REASON_CHARS),
                review.status(),
                review.createdAt(),
                review.resolvedAt(),
                ItemRefs.optional(review.result()),
                Stream.ofNullable(review.ends())
                        .flatMap(List::stream)
                        .map(ItemRefs::checked)
                        .toList());
    }
}
