package dev.cairn.store.memory;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.index.SimilarEntryRepository.Match;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stores the imported notes files, and which memory holds each of their notes. Hashes are in hexadecimal. */
@Singleton
public class NotesFileRepository {
    private final Database database;

    NotesFileRepository(Database database) {
        this.database = database;
    }

    /** One note of a file, with the memory that stores it. {@code words} is a keyed hash of the imported text. */
    public record Entry(String words, MemoryId memory) {}

    public Optional<Long> atPath(ScopeRef scopeRef, @Nullable String path) {
        return database.query(sql -> sql.select(
                        "select id from notes_files where shelf_id = ? and path = decode(?, 'hex')", scopeRef, path)
                .mapTo(Long.class)
                .findFirst());
    }

    /**
     * Returns the id of the imported file that shares the most notes with this one. {@code words} are the hashes of
     * this file's notes. A file is ruled out if both files have a path and the paths differ, and likewise for names.
     */
    public Optional<Long> closest(ScopeRef scopeRef, NotesFile file, Collection<String> words) {
        return database.query(sql -> sql.createQuery("""
                        select f.id from notes_files f join notes_entries e on e.file_id = f.id
                        where f.shelf_id = :shelf and encode(e.words, 'hex') = any(:words)
                            and coalesce(f.path = decode(:path, 'hex'), true) and coalesce(f.name = decode(:name, 'hex'), true)
                        group by f.id order by count(*) desc, f.id desc limit 1
                        """)
                .bind("shelf", scopeRef)
                .bindArray("words", String.class, words)
                .bind("path", file.path())
                .bind("name", file.name())
                .mapTo(Long.class)
                .findOne());
    }

    public List<Entry> entries(long file) {
        return database.list(
                Entry.class,
                "select encode(words, 'hex') as words, memory_id as memory from notes_entries where file_id = ? order by memory_id",
                file);
    }

    public List<Long> filesOf(MemoryId memory) {
        return database.list(Long.class, "select file_id from notes_entries where memory_id = ?", memory);
    }

    /** Filters pairs of similar memories, keeping the pairs in which both were imported from the same file. */
    public Set<Match> withinOneFile(List<Match> matches) {
        return database.query(sql -> sql.createQuery("""
                        select place from unnest(:versions, :others) with ordinality given (version, other, place)
                        where exists (
                            select from memory_versions v join notes_entries a using (memory_id) join notes_entries b using (file_id)
                            where v.id = given.version and b.memory_id = given.other)
                        """)
                .bindArray(
                        "versions",
                        Long.class,
                        matches.stream().map(Match::versionId).toList())
                .bindArray(
                        "others",
                        Long.class,
                        matches.stream().map(match -> match.other().value()).toList())
                .map((row, context) -> matches.get(row.getInt(1) - 1))
                .set());
    }

    /**
     * Finds notes that an older release imported without recording their file, in groups that were stored in one
     * transaction. Only the groups stored together with one of these memories are returned.
     */
    public List<List<MemoryId>> storedWith(ScopeRef scopeRef, Collection<MemoryId> memories) {
        return database.query(sql -> sql.createQuery("""
                        select array_agg(m.id order by m.id) from memories m
                        where m.shelf_id = :shelf and not m.key_given
                            and m.created_at in (select created_at from memories where id = any(:ids))
                            and cast(m.id as text) in (select row_id from imported_items where space_id = :space and import_id is null)
                            and not exists (select from notes_entries where memory_id = m.id)
                        group by m.created_at order by m.created_at
                        """)
                .bind("shelf", scopeRef)
                .bind("space", scopeRef.spaceId())
                .bind("ids", SqlTypes.ids(memories))
                .map((row, context) -> List.of((Long[]) row.getArray(1).getArray()).stream()
                        .map(MemoryId::new)
                        .toList())
                .list());
    }

    /**
     * Saves the file and returns its id. If {@code known} is the id of a stored file, that row is reused, and only a
     * missing path or name is filled in.
     */
    public long save(ScopeRef scopeRef, @Nullable Long known, NotesFile file) {
        Optional<Long> updated = database.find(Long.class, """
                update notes_files set path = coalesce(path, decode(?, 'hex')), name = coalesce(name, decode(?, 'hex'))
                where id = cast(? as bigint) returning id
                """, file.path(), file.name(), known);
        return updated.orElseGet(
                () -> database.one(Long.class, """
                insert into notes_files (space_id, shelf_id, path, name)
                values (?, ?, decode(?, 'hex'), decode(?, 'hex')) returning id
                """, scopeRef.spaceId(), scopeRef, file.path(), file.name()));
    }

    /** Links a note of the file to its memory, unless the memory has been erased. */
    public void add(long file, Entry entry) {
        database.update(
                "insert into notes_entries select ?, decode(?, 'hex'), id from memories where id = ? on conflict do nothing",
                file,
                entry.words(),
                entry.memory());
    }

    public void remove(long file, Entry entry) {
        database.update(
                "delete from notes_entries where file_id = ? and words = decode(?, 'hex')", file, entry.words());
    }
}
