package dev.cairn.domain.memories;

import static dev.cairn.domain.spi.ImportChecks.require;

import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.spi.CitationTransferService;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.MemoryItem;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;

/** Exports memories and validates imported ones, which {@link MemoryImporter} then stores. */
@Singleton
class MemoryTransfer implements ItemTransfer<MemoryItem> {
    private final MemoryImporter importer;
    private final MemoryTransferRepository rows;
    private final CitationTransferService citations;
    private final MemoryRequestParser drafts;

    MemoryTransfer(
            MemoryImporter importer,
            MemoryTransferRepository rows,
            CitationTransferService citations,
            MemoryRequestParser drafts) {
        this.importer = importer;
        this.rows = rows;
        this.citations = citations;
        this.drafts = drafts;
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        rows.export(request, out);
    }

    @Override
    public MemoryItem clean(MemoryItem memory) {
        require(!memory.versions().isEmpty(), "A memory needs at least one of versions.");
        require(memory.confidence() >= 0 && memory.confidence() <= 1, "confidence must be from 0 to 1.");
        String key = drafts.key(memory.key() == null ? null : CleanText.of(memory.key()));
        require(
                key != null || (memory.versions().size() == 1 && memory.status() == MemoryStatus.ACTIVE),
                "A memory without a key is active, and has one version.");
        List<MemoryItem.State> versions =
                memory.versions().stream().map(this::version).toList();
        return new MemoryItem(
                ItemRefs.checked(memory.ref()),
                memory.scope(),
                key,
                memory.status(),
                memory.confidence(),
                memory.standing(),
                versions);
    }

    @Override
    public void prepare(List<MemoryItem> items, ImportStepContext step) {
        importer.prepare(items, step);
    }

    @Override
    public Outcome apply(MemoryItem item, ImportStepContext step) {
        return importer.apply(item, step);
    }

    private MemoryItem.State version(MemoryItem.State version) {
        require(
                version.validTo() == null
                        || (version.validFrom() != null && !version.validTo().isBefore(version.validFrom())),
                "valid_to needs a valid_from that is not after it.");
        return new MemoryItem.State(
                drafts.checked(version.claim()),
                version.completeness(),
                version.validFrom(),
                version.validTo(),
                version.recordedAt(),
                version.evidence().stream().map(citations::clean).toList());
    }
}
