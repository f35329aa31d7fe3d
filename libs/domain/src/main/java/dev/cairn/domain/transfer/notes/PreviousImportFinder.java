package dev.cairn.domain.transfer.notes;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.NotesFileRepository;
import dev.cairn.store.memory.NotesFileRepository.Entry;
import dev.cairn.store.memory.VersionRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the previous import of a notes file, such as CLAUDE.md, and compares the file with it. The previous import is
 * the one with the same path, or else one that has most of the same notes.
 */
@Singleton
class PreviousImportFinder {
    private final NotesFileRepository files;
    private final MemoryRepository memories;
    private final VersionRepository versions;
    private final SpaceHashKeyRepository keys;

    PreviousImportFinder(
            NotesFileRepository files,
            MemoryRepository memories,
            VersionRepository versions,
            SpaceHashKeyRepository keys) {
        this.files = files;
        this.memories = memories;
        this.versions = versions;
        this.keys = keys;
    }

    /**
     * A note of the previous import, with its memory. {@code unedited} means that the memory has not been ended, moved
     * or reworded since, so a new import may change it.
     */
    record ImportedNote(Entry entry, Memory memory, boolean unedited) {}

    /**
     * How a file differs from its previous import.
     *
     * @param file the id under which the previous import recorded the file, or null if it is not recorded
     * @param kept the notes that the previous import has word for word
     * @param added the notes that the previous import lacks
     * @param removed the previous import's notes that the file no longer has word for word
     * @param edits maps each added note that is a rewording to the removed note that it rewords
     * @param imported maps a note's ref (a hash of one of its wordings) to the memory that it was imported as, which
     *     may since have been erased
     */
    record Comparison(
            @Nullable Long file,
            List<ImportedNote> previous,
            Map<Note, ImportedNote> kept,
            List<Note> added,
            List<ImportedNote> removed,
            Map<Note, ImportedNote> edits,
            Map<String, MemoryId> imported) {
        /** How many notes of the previous import are still in the file, edited or not. */
        long surviving() {
            Set<MemoryId> named = new HashSet<>(imported.values());
            edits.values().forEach(old -> named.add(old.memory().id()));
            return previous.size()
                    - removed.stream()
                            .filter(old -> !named.contains(old.memory().id()))
                            .count();
        }
    }

    Comparison compare(NotesFile file, ScopeRef scopeRef, ImportStepContext step) {
        KeyedHash hash = keys.hash(scopeRef.spaceId());
        Map<String, Note> notes = new LinkedHashMap<>();
        file.notes().forEach(note -> notes.putIfAbsent(words(hash, note.content()), note));
        Search search = new Search(
                scopeRef,
                step,
                hash,
                notes,
                step.markedMemories(notes.values().stream()
                        .flatMap(note -> note.refs().stream())
                        .toList()));
        return step.noted("file of", step.upload())
                .map(Long::valueOf)
                .or(() -> files.atPath(scopeRef, file.path()))
                .map(search::withFile)
                .or(() -> files.closest(scopeRef, file, notes.keySet())
                        .map(search::withFile)
                        .filter(search::isSameFile))
                .or(() -> Optional.of(search.withUnrecordedFile()).filter(search::isSameFile))
                .orElseGet(() -> search.with(null, List.of()));
    }

    String words(ScopeRef scopeRef, Note note) {
        return words(keys.hash(scopeRef.spaceId()), note.content());
    }

    private static String words(KeyedHash hash, String content) {
        return HexFormat.of().formatHex(hash.of("note", content));
    }

    /** Compares one file with the earlier imports that may be versions of it. */
    private final class Search {
        private final ScopeRef scopeRef;
        private final ImportStepContext step;
        private final KeyedHash hash;
        private final Map<String, Note> notes;
        private final Map<String, MemoryId> imported;

        Search(
                ScopeRef scopeRef,
                ImportStepContext step,
                KeyedHash hash,
                Map<String, Note> notes,
                Map<String, MemoryId> imported) {
            this.scopeRef = scopeRef;
            this.step = step;
            this.hash = hash;
            this.notes = notes;
            this.imported = imported;
        }

        Comparison withFile(long file) {
            return with(file, files.entries(file));
        }

        /**
         * Compares with notes that an older release imported without recording their file. Notes that were stored
         * together are assumed to come from one file.
         */
        Comparison withUnrecordedFile() {
            return with(
                    null,
                    files.storedWith(scopeRef, imported.values()).stream()
                            .map(ids -> versions.of(step.space(), ids).stream()
                                    .filter(version -> version.number() == 1)
                                    .map(this::entry)
                                    .toList())
                            .filter(entries -> 2 * with(null, entries).surviving() >= entries.size())
                            .flatMap(List::stream)
                            .toList());
        }

        /**
         * Whether the file is a new version of the earlier one. A few shared lines, as from a template, are not enough.
         */
        boolean isSameFile(Comparison comparison) {
            long surviving = comparison.surviving();
            int before = comparison.previous().size();
            return surviving == before || (2 * surviving >= before && 2 * surviving > notes.size());
        }

        Comparison with(@Nullable Long file, List<Entry> entries) {
            Map<MemoryId, Memory> found = memories.find(
                    step.space(), entries.stream().map(Entry::memory).toList());
            List<ImportedNote> previous = entries.stream()
                    .flatMap(entry ->
                            Stream.ofNullable(found.get(entry.memory())).map(memory -> importedNote(entry, memory)))
                    .toList();
            Set<String> said = previous.stream().map(old -> old.entry().words()).collect(Collectors.toSet());
            List<Note> added = notes.entrySet().stream()
                    .filter(note -> !said.contains(note.getKey()))
                    .map(Map.Entry::getValue)
                    .toList();
            List<ImportedNote> removed = previous.stream()
                    .filter(old -> !notes.containsKey(old.entry().words()))
                    .toList();
            Map<Note, ImportedNote> kept = new LinkedHashMap<>();
            previous.forEach(
                    old -> Optional.ofNullable(notes.get(old.entry().words())).ifPresent(note -> kept.put(note, old)));
            return new Comparison(file, previous, kept, added, removed, edits(added, removed), imported);
        }

        /**
         * Maps each added note that is an edit to the removed note that it replaces. A note is first matched by its
         * refs, which finds it if it was imported with fewer headings. The remaining notes are matched by similar text.
         */
        private Map<Note, ImportedNote> edits(List<Note> added, List<ImportedNote> removed) {
            Map<MemoryId, ImportedNote> open = new LinkedHashMap<>();
            removed.forEach(old -> open.put(old.memory().id(), old));
            Map<Note, ImportedNote> edits = new LinkedHashMap<>();
            for (Note note : added) {
                note.refs().stream()
                        .map(imported::get)
                        .filter(open::containsKey)
                        .findFirst()
                        .ifPresent(id -> edits.put(note, Objects.requireNonNull(open.remove(id))));
            }
            Map<ImportedNote, String> texts = new LinkedHashMap<>();
            open.values().stream()
                    .filter(ImportedNote::unedited)
                    .forEach(old -> texts.put(old, old.memory().claim().content()));
            edits.putAll(NoteEditMatcher.between(
                    texts,
                    added.stream().filter(note -> !edits.containsKey(note)).toList()));
            return edits;
        }

        private ImportedNote importedNote(Entry entry, Memory memory) {
            boolean standing = memory.status() == MemoryStatus.ACTIVE || memory.status() == MemoryStatus.CANDIDATE;
            return new ImportedNote(
                    entry,
                    memory,
                    standing
                            && memory.scopeRef().equals(scopeRef)
                            && words(hash, memory.claim().content()).equals(entry.words()));
        }

        private Entry entry(Version first) {
            return new Entry(words(hash, first.claim().content()), first.memoryId());
        }
    }
}
