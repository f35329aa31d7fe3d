package dev.cairn.domain.spi;

import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import org.jspecify.annotations.Nullable;

/**
 * The input of an import's job, with the rights of the token that sent it.
 *
 * @param origin a keyed hash of the origin in the file's header
 * @param ownErasures if the space imports its own export, the space's erasure counter at the time of that export
 * @param exported whether the file's header says that `cairn export` wrote it
 * @param batch the upload id of the first file, when several files are imported together
 * @param deferVectors whether the job indexes only the turns' keywords, and leaves their vectors for later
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
    /** Returns the upload id that the files of one batch share, so that they see each other's temporary marks. */
    public long firstUpload() {
        return batch == null ? upload : batch;
    }

    /** Describes the job to queue. It runs after the user's other writes, and a space runs one import at a time. */
    public NewJob work(long spaceId) {
        return new NewJob("import", Stage.IMPORTING, "import:" + spaceId, 1, this);
    }
}
