package dev.cairn.domain.transfer;

import dev.cairn.core.json.Json;
import dev.cairn.domain.memories.GuidanceRepository;
import dev.cairn.formats.export.GuidanceItem;
import jakarta.inject.Singleton;

@Singleton
class GuidanceImporter implements ItemImporter<GuidanceItem> {
    private final GuidanceRepository guidance;

    GuidanceImporter(GuidanceRepository guidance) {
        this.guidance = guidance;
    }

    @Override
    public Class<GuidanceItem> type() {
        return GuidanceItem.class;
    }

    @Override
    public Outcome apply(GuidanceItem item, ImportStep step) {
        String[] name = {"guidance", Json.write(item)};
        if (step.marked(name).isPresent()
                || guidance.of(step.space()).stream()
                        .anyMatch(saved -> saved.guidance().equals(item.guidance()))) {
            return step.holds(ImportStep.NO_ROW, name);
        }
        step.requirePerson(false);
        return step.add(() -> guidance.add(step.spaceId(), step.userId(), item.guidance()), name);
    }
}
