package dev.cairn.domain.memories;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the active memories that are most like a memory that was just written. The write's reply lists them, so that
 * the caller can end any that are now outdated.
 */
@Singleton
public class RelatedMemoryService {
    private static final int TEXT_CHARS = 400;
    private static final String IDS = "related_ids";

    private final MemoryRepository memories;
    private final TimeZoneService zones;

    RelatedMemoryService(MemoryRepository memories, TimeZoneService zones) {
        this.memories = memories;
        this.zones = zones;
    }

    /** A memory that is similar to the one just written. {@code date} is the day from which it is valid. */
    public record Related(MemoryId id, String key, LocalDate date, String text) {}

    /** The memories that a write ended, and the nearest ones that are still active. */
    public record EndedAndRelated(@Nullable List<MemoryId> superseded, List<Related> related) {}

    private record Stored(
            @Nullable List<MemoryId> superseded, @Nullable List<MemoryId> relatedIds) {}

    /** Reads the related memories of a write job. Returns null if it is unfinished, or is another kind of job. */
    public @Nullable EndedAndRelated of(Caller caller, Job job) {
        if (job.result() == null || !job.result().has(IDS)) {
            return null;
        }
        Stored stored = job.result(Stored.class).orElseThrow();
        List<MemoryId> ids = Objects.requireNonNull(stored.relatedIds());

        ZoneId zone = zones.of(caller);
        return new EndedAndRelated(
                stored.superseded(),
                memories.findInOrder(caller.visibility(), ids).stream()
                        .filter(memory -> memory.status() == MemoryStatus.ACTIVE)
                        .map(memory -> related(memory, zone))
                        .toList());
    }

    /** Builds a job's view. For a finished write, the ids of related memories are replaced by their keys and texts. */
    public JobView view(Caller caller, Job job) {
        EndedAndRelated around = of(caller, job);
        if (around == null || !(job.result() instanceof ObjectNode stored)) {
            return JobView.of(job);
        }
        ObjectNode result = stored.deepCopy().without(IDS);
        return JobView.of(job).withResult(result.set("related", Json.tree(around.related())));
    }

    private static Related related(Memory memory, ZoneId zone) {
        String text = memory.content();
        return new Related(
                memory.id(),
                memory.key(),
                LocalDate.ofInstant(memory.current().validFrom(), zone),
                text.length() <= TEXT_CHARS ? text : Sentences.head(text, TEXT_CHARS) + "…");
    }
}
