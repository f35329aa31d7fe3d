package dev.cairn.domain.transfer.notes;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.domain.spi.ImportStep;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.Comparison;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.Held;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.SkippedItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What importing a notes file will do. A preview and an import both report this, so their counts agree.
 *
 * @param links fresh notes that a memory already holds for a file
 * @param endings lost notes whose memories end
 * @param released lost notes whose memories stay, because another file says the same or someone has changed them
 */
record NotesPlan(
        Comparison comparison,
        List<Write> writes,
        List<Link> links,
        List<Held> endings,
        List<Held> released,
        List<SkippedItem> skips) {
    /**
     * @param replaces the memory that gains a version, instead of a new one being made
     * @param doubt the question for review
     * @param waits whether it is a candidate until that is answered
     * @param vouched whether a person's import takes it past the gate
     */
    record Write(
            Note note, @Nullable Held replaces, @Nullable ReviewReason doubt, boolean waits, boolean vouched) {}

    record Link(Note note, Memory memory) {}

    static NotesPlan empty(Comparison comparison) {
        return new NotesPlan(
                comparison,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    void refuse(Note note, CairnException refusal) {
        skips.add(SkippedItem.of(note.line(), ImportStep.MEMORY, refusal));
    }

    ImportReport report(int notes, boolean dryRun) {
        long updated = writes.stream().filter(write -> write.replaces() != null).count();
        long refused = skips.stream().filter(skip -> skip.line() > 0).count();
        return new ImportReport(
                dryRun,
                count(writes.size() - updated),
                count(updated),
                count(notes - writes.size() - refused),
                endings.stream().map(old -> old.memory().id().toString()).toList(),
                writes.stream().filter(write -> write.doubt() != null).count(),
                0,
                List.of());
    }

    private static Map<String, Long> count(long memories) {
        return memories == 0 ? Map.of() : Map.of(ImportStep.MEMORY, memories);
    }
}
