package dev.cairn.domain.transfer.notes;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.Comparison;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.ImportedNote;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.SkippedItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What importing a notes file, such as CLAUDE.md, will do. A dry run and a real import both report this plan, so their
 * counts agree.
 *
 * @param links new notes whose text is already stored as a memory; that memory is linked to this file
 * @param endings notes that were removed from the file, and whose memories will be ended
 * @param released notes that were removed from the file, but whose memories stay, because another file has the same
 *     note or someone has changed the memory
 */
record NotesPlan(
        Comparison comparison,
        List<Write> writes,
        List<Link> links,
        List<ImportedNote> endings,
        List<ImportedNote> released,
        List<SkippedItem> skips) {
    /**
     * A note to store as a memory.
     *
     * @param replaces the previously imported note whose memory gets a new version, or null to add a memory
     * @param doubt the reason to queue the memory for review, if any
     * @param candidate whether the memory stays inactive until it is reviewed
     * @param approved whether the note was wrongly detected as a planted instruction, and is stored as approved because
     *     a person imported it
     */
    record Write(
            Note note,
            @Nullable ImportedNote replaces,
            @Nullable ReviewReason doubt,
            boolean candidate,
            boolean approved) {}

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
        skips.add(SkippedItem.of(note.line(), ImportStepContext.MEMORY, refusal));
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
        return memories == 0 ? Map.of() : Map.of(ImportStepContext.MEMORY, memories);
    }
}
