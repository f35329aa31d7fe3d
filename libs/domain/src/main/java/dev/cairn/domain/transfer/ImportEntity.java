package dev.cairn.domain.transfer;

import dev.cairn.core.text.Times;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A file that was uploaded for import, and how far the import's job has got. The file is stored in numbered chunks. */
@Entity
@Table(name = "imports")
@DynamicUpdate
public class ImportEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    long spaceId;

    /** The import's job, or null until the upload is complete. */
    @Nullable
    UUID jobId;

    /** The number of the last chunk that has been applied. */
    int applied;

    /** The ids of the sessions whose imported turns are not all indexed yet. */
    List<Long> unindexed = List.of();

    Instant createdAt = Times.now();
}
