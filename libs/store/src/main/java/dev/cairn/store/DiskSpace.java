package dev.cairn.store;

import dev.cairn.core.error.CairnException;
import jakarta.inject.Singleton;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Checks whether the database's disk has room. For a database on another machine, this is known only from its errors.
 */
@Singleton
public class DiskSpace {
    /** The error code for a full disk. */
    public static final String FULL = "disk_full";

    /**
     * The space that is kept free: two files of PostgreSQL's write-ahead log. PostgreSQL shuts down if it cannot create
     * the next such file.
     */
    private static final long RESERVE_BYTES = 32 << 20;

    private static final Duration FULL_AFTER_REFUSAL = Duration.ofSeconds(10);

    private final Optional<File> folder;
    private volatile Instant refusedAt = Instant.EPOCH;

    DiskSpace(@ConfigProperty(name = "cairn.db.folder") Optional<String> folder) {
        this.folder = folder.map(File::new);
    }

    public Optional<File> folder() {
        return folder;
    }

    /** Whether the free space is below {@link #RESERVE_BYTES}, in which case background work should wait. */
    public boolean isLow() {
        return lacks(0);
    }

    public boolean isFull() {
        return isLow() || refusedAt.plus(FULL_AFTER_REFUSAL).isAfter(Instant.now());
    }

    /**
     * Throws if writing this many bytes would leave less than {@link #RESERVE_BYTES} free. The bytes count twice,
     * because they go to the write-ahead log and to the table.
     */
    public void requireRoom(long bytes) {
        if (lacks(2 * bytes)) {
            throw refusal();
        }
    }

    CairnException refusal() {
        refusedAt = Instant.now();
        return CairnException.unavailable(FULL, "The database's disk is full. Free some space on it.");
    }

    private boolean lacks(long bytes) {
        return folder.filter(known -> known.getUsableSpace() < RESERVE_BYTES + bytes && known.exists())
                .isPresent();
    }
}
