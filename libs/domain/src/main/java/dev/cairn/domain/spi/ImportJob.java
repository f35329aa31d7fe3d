package dev.cairn.domain.spi;

import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import org.jspecify.annotations.Nullable;

/**
 * The input of an import's job, with the rights of the token that sent it.
 *
 * @param origin a keyed hash of the header's
 * @param ownErasures for a space's own export, the erasures that the space had seen by then
 * @param exported whether its header says that `cairn export` wrote it
 * @param batch the upload of the first of the files that are imported together with this one
 * @param deferVectors whether the job indexes only the words of turns, and leaves their vectors to the backfill
 */
public record ImportJob(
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
    /** The upload under which this import's temporary marks are kept. A mark records which row an imported item became. */
    public long firstUpload() {
        return batch == null ? upload : batch;
    }

    /** The job to queue. It runs after the user's other writes, and only one import runs in a space at a time. */
    public NewJob work(long spaceId) {
        return new NewJob("import", Stage.IMPORTING, "import:" + spaceId, 1, this);
    }
}
