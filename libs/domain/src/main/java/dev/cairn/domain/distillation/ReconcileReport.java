package dev.cairn.domain.distillation;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.memories.WriteResult;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Reports the outcomes of the memories that a model proposed. It has only ids and counts, so a job can store it.
 *
 * @param distilled how many memories were proposed
 * @param dropped how many the checks dropped, by reason
 * @param queuedInvalid how many the checks sent to review
 * @param gateRejected the memories that the admission gate (the content check on every new memory) rejected
 * @param gateQueued the memories that the admission gate sent to review
 * @param reconcile the number of remaining memories by outcome: add, update, delete, noop or queued
 * @param memoryIds the memories that were added, changed or confirmed
 * @param forgetRequestIds the requests to forget that wait for a person
 */
public record ReconcileReport(
        int distilled,
        Map<String, Integer> dropped,
        int queuedInvalid,
        List<Rejected> gateRejected,
        List<MemoryId> gateQueued,
        Map<String, Integer> reconcile,
        List<MemoryId> memoryIds,
        List<Long> reviewIds,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Long> forgetRequestIds) {

    /** Defaults {@code forgetRequestIds} to an empty list, because the stored JSON omits it when it is empty. */
    public ReconcileReport {
        forgetRequestIds = Objects.requireNonNullElse(forgetRequestIds, List.of());
    }

    public static final ReconcileReport EMPTY = new ReconcileReport(
            0,
            Map.of(),
            0,
            List.of(),
            List.of(),
            Map.of("add", 0, "update", 0, "delete", 0, "noop", 0, "queued", 0),
            List.of(),
            List.of(),
            List.of());

    /** A memory that the admission gate rejected. {@code position} is its position in the reply, counted from 1. */
    public record Rejected(int position, String code, String reason) {}

    public static ReconcileReport proposed(int count) {
        return new ReconcileReport(count, Map.of(), 0, List.of(), List.of(), Map.of(), List.of(), List.of(), List.of());
    }

    public static ReconcileReport askedToForget(List<Long> requests) {
        return new ReconcileReport(0, Map.of(), 0, List.of(), List.of(), Map.of(), List.of(), List.of(), requests);
    }

    public static ReconcileReport dropped(String reason) {
        return new ReconcileReport(
                0, Map.of(reason, 1), 0, List.of(), List.of(), Map.of(), List.of(), List.of(), List.of());
    }

    /** Reports a memory that the admission gate or the checks stopped before it was reconciled. */
    public static ReconcileReport stopped(int position, WriteResult result, boolean byChecks) {
        return switch (result.outcome()) {
            case REJECTED -> {
                Rejected rejected = new Rejected(
                        position, Objects.requireNonNull(result.code()), Objects.requireNonNull(result.reason()));
                yield new ReconcileReport(
                        0, Map.of(), 0, List.of(rejected), List.of(), Map.of(), List.of(), List.of(), List.of());
            }
            case QUEUED_FOR_REVIEW -> {
                List<MemoryId> heldByGate = byChecks
                        ? List.of()
                        : Stream.ofNullable(result.memoryId()).toList();
                List<Long> review = Stream.ofNullable(result.reviewId()).toList();
                yield new ReconcileReport(
                        0, Map.of(), byChecks ? 1 : 0, List.of(), heldByGate, Map.of(), List.of(), review, List.of());
            }
            case ADDED, UPDATED, UNCHANGED -> reconciled(result);
        };
    }

    public static ReconcileReport reconciled(WriteResult result) {
        List<MemoryId> memory = Stream.ofNullable(result.memoryId()).toList();
        List<Long> review = Stream.ofNullable(result.reviewId()).toList();
        return switch (result.outcome()) {
            case ADDED -> counted("add", memory, review);
            case UPDATED -> counted("update", memory, review);
            case UNCHANGED -> counted("noop", memory, review);
            case QUEUED_FOR_REVIEW -> counted("queued", List.of(), review);
            case REJECTED -> dropped(Objects.requireNonNull(result.code()));
        };
    }

    static ReconcileReport counted(String action, List<MemoryId> memories, List<Long> reviews) {
        return new ReconcileReport(
                0, Map.of(), 0, List.of(), List.of(), Map.of(action, 1), memories, reviews, List.of());
    }

    /**
     * Adds a later report to this one. The positions of its rejected memories are raised by this report's
     * {@code distilled} count, so that they number the memories of both.
     */
    public ReconcileReport plus(ReconcileReport later) {
        Stream<Rejected> laterRejected = later.gateRejected.stream()
                .map(rejected -> new Rejected(distilled + rejected.position(), rejected.code(), rejected.reason()));
        return new ReconcileReport(
                distilled + later.distilled,
                sum(dropped, later.dropped),
                queuedInvalid + later.queuedInvalid,
                Stream.concat(gateRejected.stream(), laterRejected).toList(),
                union(gateQueued, later.gateQueued),
                sum(reconcile, later.reconcile),
                union(memoryIds, later.memoryIds),
                union(reviewIds, later.reviewIds),
                union(forgetRequestIds, later.forgetRequestIds));
    }

    private static Map<String, Integer> sum(Map<String, Integer> first, Map<String, Integer> second) {
        Map<String, Integer> sum = new TreeMap<>(first);
        second.forEach((name, count) -> sum.merge(name, count, Integer::sum));
        return sum;
    }

    private static <T> List<T> union(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
