package dev.cairn.domain.review;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.domain.memories.GuidanceRepository;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.GuidanceItem;
import jakarta.inject.Singleton;
import java.util.function.Consumer;

@Singleton
class GuidanceTransfer implements ItemTransfer<GuidanceItem> {
    private final GuidanceRepository guidance;
    private final BatchReviewService batches;

    GuidanceTransfer(GuidanceRepository guidance, BatchReviewService batches) {
        this.batches = batches;
        this.guidance = guidance;
    }

    @Override
    public Outcome apply(GuidanceItem item, ImportStepContext step) {
        String[] name = {"guidance", Json.write(item)};
        if (step.marked(name).isPresent()
                || guidance.of(step.space()).stream()
                        .anyMatch(saved -> saved.guidance().equals(item.guidance()))) {
            return step.alreadyStored(ImportStepContext.NO_ROW, name);
        }
        step.requirePerson(false);
        return step.add(() -> guidance.add(step.spaceId(), step.userId(), item.guidance()), name);
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        guidance.of(Visibility.ofSpace(request.spaceId())).stream()
                .filter(saved -> request.covers(saved.guidance().scope()))
                .forEach(saved -> out.accept(new GuidanceItem(saved.guidance())));
    }

    @Override
    public GuidanceItem clean(GuidanceItem item) {
        return new GuidanceItem(batches.checked(item.guidance()));
    }
}
