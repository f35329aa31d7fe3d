package dev.cairn.domain.spi;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.spi.ItemTransfer.Outcome;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each {@link ItemTransfer} what it needs during one step of an import: the caller's rights, the counts for the
 * report, and the marks. A mark records which database row an item of the file became. It is found by the item's type
 * and its ref (its id in the file).
 */
public final class ImportStepContext {
    /** The id that a dry run gives to an item that it would add. No row has this id. */
    public static final String NO_ROW = "0";

    /** The item type in the marks that record which session each imported session became. */
    public static final String SESSION = "session";

    public static final String MEMORY = "memory";

    private final Job job;
    private final ImportJobInput input;
    private final ImportedItemRepository marks;
    private final ScopeRepository scopes;
    private final boolean onlyErasedCanBeNew;
    private final Map<String, Embedding> embeddings = new HashMap<>();
    private final Set<Long> grownSessions = new LinkedHashSet<>();
    private final List<CairnException> partsLeftOut = new ArrayList<>();
    private int queuedForReview;

    public ImportStepContext(Job job, ImportedItemRepository marks, ScopeRepository scopes, long erasures) {
        this.job = job;
        this.input = job.input(ImportJobInput.class);
        this.marks = marks;
        this.scopes = scopes;
        this.onlyErasedCanBeNew = input.ownErasures() != null && input.ownErasures() < erasures;
    }

    public static CairnException erased() {
        return CairnException.conflict(
                "erased", "It was erased from this space, and an import does not bring that back.");
    }

    public static CairnException orphaned(String what) {
        return CairnException.invalid(
                "missing_" + what, "Its " + what + " was skipped, or is not among the lines before it.");
    }

    public long spaceId() {
        return job.spaceId();
    }

    public Visibility space() {
        return Visibility.ofSpace(job.spaceId());
    }

    public long userId() {
        return job.userId();
    }

    public Actor actor() {
        return new Actor(job.userId(), input.person());
    }

    public boolean dryRun() {
        return input.dryRun();
    }

    public void requirePerson(boolean admin) {
        if (!input.person() || (admin && !input.admin())) {
            throw CairnException.forbidden(
                    "person_required",
                    "Only a person's token" + (admin ? ", of an admin of the space," : "") + " can import this.");
        }
    }

    /** Finds or creates the scope. A dry run creates nothing, and gets a scope with id 0 if there is none. */
    public ScopeRef scopeRef(Scope scope) {
        return dryRun() ? foundScope(scope) : scopes.openImported(spaceId(), scope);
    }

    public ScopeRef foundScope(Scope scope) {
        return scopes.find(spaceId(), scope).orElse(new ScopeRef(0, spaceId(), scope));
    }

    public Optional<String> marked(String... name) {
        return marks.find(spaceId(), input, List.of(name));
    }

    public Optional<Long> markedId(String type, @Nullable String ref) {
        return ref == null ? Optional.empty() : marked(type, ref).map(Long::valueOf);
    }

    public void mark(Object rowId, String... name) {
        marks.put(spaceId(), input, List.of(name), rowId.toString(), dryRun());
    }

    /** Replaces an item's mark, when the item now belongs to a different row. */
    public void markAgain(Object rowId, String... name) {
        marks.remove(spaceId(), input, List.of(name));
        mark(rowId, name);
    }

    /**
     * Maps each of these refs to the id of the memory that it was imported as. Refs that were never imported, or only
     * in a dry run, are left out.
     */
    public Map<String, MemoryId> markedMemories(List<String> refs) {
        Map<String, MemoryId> found = new HashMap<>();
        marks.findAll(spaceId(), input, MEMORY, refs)
                .forEach((ref, id) -> found.put(ref, new MemoryId(Long.parseLong(id))));
        return found;
    }

    /** Stores a value for the later steps of this import, and for the files that are imported with it. */
    public void note(String what, Object subject, Object value) {
        marks.put(spaceId(), input, List.of(what, subject.toString()), value.toString(), true);
    }

    public Optional<String> noted(String what, Object subject) {
        return marked(what, subject.toString());
    }

    /**
     * Whether this is a dry run of several files, and one of them has already recorded this change with {@link #note}.
     * A real import sees an earlier file's changes in the database instead.
     */
    public boolean previewed(String what, Object subject) {
        return dryRun() && input.batch() != null && noted(what, subject).isPresent();
    }

    public long upload() {
        return input.upload();
    }

    /** Whether a person imports a file from {@code cairn export}, whose content has already been screened once. */
    public boolean isPersonsExport() {
        return input.person() && input.exported();
    }

    /**
     * Throws if the file is this space's own export and an erasure has run since it was made. Call this before adding
     * an item: if the space lacks something that it once exported, the erasure may have removed it.
     */
    public void requireNotErased() {
        if (onlyErasedCanBeNew) {
            throw erased();
        }
    }

    /**
     * Runs {@code write}, and records the row id that it returns as the item's mark, under {@code name}. A dry run
     * skips the write and records {@link #NO_ROW}.
     */
    public Outcome add(Supplier<Object> write, String... name) {
        requireNotErased();
        mark(dryRun() ? NO_ROW : write.get(), name);
        return Outcome.ADDED;
    }

    /**
     * Writes an item unless this is a dry run, without recording which row it became. Use this for items that no other
     * item refers to.
     */
    public Outcome write(Runnable write) {
        requireNotErased();
        if (!dryRun()) {
            write.run();
        }
        return Outcome.ADDED;
    }

    /**
     * Imports an item that has no versions, replacing the stored item if there is one. Nothing changes if the item was
     * imported before or both have the same time. Throws if the stored item is newer.
     *
     * @param heldSince when the stored item was written, or empty if there is none
     * @param written when the imported item was written
     */
    public Outcome replace(Optional<Instant> heldSince, Instant written, Runnable write, String... name) {
        if (marked(name).isPresent() || heldSince.filter(written::equals).isPresent()) {
            return alreadyStored(NO_ROW, name);
        }
        if (heldSince.filter(written::isBefore).isPresent()) {
            throw CairnException.conflict("newer_here", "It has been written here since.");
        }
        write(write);
        mark(NO_ROW, name);
        return heldSince.isPresent() ? Outcome.UPDATED : Outcome.ADDED;
    }

    public Outcome alreadyStored(Object rowId, String... name) {
        mark(rowId, name);
        return Outcome.UNCHANGED;
    }

    public Map<String, Embedding> embeddings() {
        return embeddings;
    }

    public Set<Long> grownSessions() {
        return grownSessions;
    }

    /** Reports that a part of the current item was left out, while the rest is imported. */
    public void leaveOut(String code, String reason) {
        partsLeftOut.add(CairnException.invalid(code, reason));
    }

    public List<CairnException> takePartsLeftOut() {
        List<CairnException> parts = List.copyOf(partsLeftOut);
        partsLeftOut.clear();
        return parts;
    }

    public void countQueuedForReview() {
        queuedForReview++;
    }

    public int queuedForReview() {
        return queuedForReview;
    }
}
