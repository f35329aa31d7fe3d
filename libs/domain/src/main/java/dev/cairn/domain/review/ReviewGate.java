package dev.cairn.domain.review;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.review.GateMode;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Blocks reads while review items are pending in the scopes being read, if the space is configured to do so. */
@Singleton
public class ReviewGate {
    private final ReviewGateRepository gates;
    private final AuditLog audit;

    ReviewGate(ReviewGateRepository gates, AuditLog audit) {
        this.gates = gates;
        this.audit = audit;
    }

    /** The reply to a read that is blocked by pending review items. */
    public record Blocked(String status, GateMode gate, long pendingReviewCount, String message) {}

    /** The number of pending review items, and the reply to give if they block the read. */
    public record GateStatus(long pending, Optional<Blocked> blocked) {}

    /** Counts the pending review items that a read of the scope would see. A null scope means every scope. */
    public long pending(Visibility visibility, @Nullable Scope scope) {
        return check(visibility, scope, true).pending();
    }

    public GateStatus check(Visibility visibility, @Nullable Scope scope, boolean acknowledged) {
        List<ReviewGateRepository.PendingCount> waiting = gates.waiting(visibility, scope);
        long pending = waiting.stream()
                .mapToLong(ReviewGateRepository.PendingCount::count)
                .sum();
        return new GateStatus(
                pending,
                waiting.stream()
                        // A space's items do not block its read-only members. They cannot answer the items, and a
                        // blocked read would also withhold the memories in their other spaces.
                        .filter(items ->
                                visibility.space(items.spaceId()).role().includes(SpaceRole.WRITER))
                        .map(ReviewGateRepository.PendingCount::mode)
                        .max(Comparator.naturalOrder())
                        .filter(mode -> mode == GateMode.STRICT || (mode == GateMode.ASK && !acknowledged))
                        .map(mode -> new Blocked("blocked", mode, pending, message(mode, pending))));
    }

    public GateMode mode(Space space) {
        return gates.mode(space.id());
    }

    @Transactional
    public void set(Caller caller, @Nullable String spaceName, String mode) {
        Space space = caller.administered(spaceName);
        caller.requirePerson("set the review gate");
        gates.set(space.id(), Labelled.parse(GateMode.class, "mode", mode));
        audit.record(space.id(), caller.userId(), "space.review_gate_set", space.id());
    }

    private static String message(GateMode mode, long pending) {
        return (pending == 1 ? "1 memory waits" : pending + " memories wait") + " for review (`cairn review`). "
                + (mode == GateMode.ASK
                        ? "Tell the user, who can resolve them, or repeat this call with acknowledge_pending."
                        : "They must be resolved before this scope can be read.");
    }
}
