package dev.cairn.domain.conversations;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of a job that purges turns, which removes their text from the archive.
 *
 * @param turns how many turns were purged
 * @param purged how many conversations had turns purged
 * @param failed how many conversations were skipped because they are still being indexed or distilled
 */
public record TurnPurgeResult(
        long turns, int purged, int failed, List<Long> purgedArchiveIds, List<Long> failedArchiveIds) {
    public static final TurnPurgeResult NONE = new TurnPurgeResult(0, 0, 0, List.of(), List.of());

    public TurnPurgeResult plus(RetentionRepository.Step step) {
        List<Long> ids = Stream.concat(purgedArchiveIds.stream(), step.sessionIds().stream())
                .distinct()
                .toList();
        return new TurnPurgeResult(turns + step.turns(), ids.size(), failed, ids, failedArchiveIds);
    }

    public TurnPurgeResult leaving(List<Long> busy) {
        return new TurnPurgeResult(turns, purged, busy.size(), purgedArchiveIds, busy);
    }
}
