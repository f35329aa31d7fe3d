package dev.cairn.domain.spi;

import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import org.jspecify.annotations.Nullable;

/**
 * The input of an import's job. {@code person} and {@code admin} are the rights of the token that sent the file.
 *
 * @param origin a keyed hash of the file header's {@code origin}, which identifies where the file came from
 * @param ownErasures the number of erasures that the space had run when the file was exported; null unless the file was
 *     exported from this same space
 * @param exported whether the file's header says that `cairn export` wrote it
 * @param batch the upload id of the first file, when several files are imported together
 * @param deferVectors whether the job indexes turns for keyword search only, and leaves their vectors for later
 */
public record ImportJobInput(
        long upload,
        int chunks,
        String origin,
        @Nullable Long ownErasures,
        boolean dryRun,
        boolean person,
        boolean admin,
        boolean exported,
        @Nullable Long batch,
        boolean deferVectors) {
    /**
     * Returns the upload id of the first of the files that are imported together, or this file's if it is alone. An
     * import's temporary records are stored under this id, so each file sees those of the others.
     */
    public long firstUpload() {
        return batch == null ? upload : batch;
    }

    /** Describes the job to queue. It runs after the user's other writes, and a space runs one import at a time. */
    public NewJob work(long spaceId) {
        return new NewJob("import", Stage.IMPORTING, "import:" + spaceId, 1, this);
    }
}
