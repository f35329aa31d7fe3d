package dev.cairn.evolve.check;

import dev.cairn.core.evolve.CheckResult;
import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.ProposalStatus;
import dev.cairn.core.evolve.Snapshot;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.memory.evolve.Promotions;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.evolve.ProposalRepository;
import dev.cairn.store.evolve.Trials;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Puts one proposal through the three checks. It is applied to be checked, so promoting it is only keeping what was
 * checked: snapshot, change and audit entry commit together or not at all.
 */
@Singleton
public class Examiner {
    private final Boundary boundary;
    private final Safety safety;
    private final Retention retention;
    private final Promotions promotions;
    private final Trials trials;
    private final MemoryRepository memories;
    private final ProposalRepository proposals;
    private final AuditLog audit;

    Examiner(
            Boundary boundary,
            Safety safety,
            Retention retention,
            Promotions promotions,
            Trials trials,
            MemoryRepository memories,
            ProposalRepository proposals,
            AuditLog audit) {
        this.boundary = boundary;
        this.safety = safety;
        this.retention = retention;
        this.promotions = promotions;
        this.trials = trials;
        this.memories = memories;
        this.proposals = proposals;
        this.audit = audit;
    }

    /**
     * Needs a transaction, and a proposal that was read under its shelf's lock.
     *
     * @param ifSound the status that it gets unless a check vetoes it; only PROMOTED keeps the change
     */
    public void examine(Proposal proposal, ProposalStatus ifSound, Actor actor) {
        Map<MemoryId, Memory> named = memories.find(
                Visibility.ofSpace(proposal.shelf().spaceId()), proposal.plan().ids());
        List<CheckResult> checks = new ArrayList<>(List.of(boundary.before(proposal, named)));
        if (allPassed(checks)) {
            checks.add(safety.check(proposal, named, actor));
        }
        if (allPassed(checks)) {
            List<Retention.Replay> replays = retention.before(proposal, named);
            Trials.Trial trial = trials.begin(proposal.shelf());
            Snapshot snapshot = promotions.apply(proposal, named, actor);
            boundary.after(proposal, snapshot, trial.touched())
                    .ifPresentOrElse(veto -> checks.set(0, veto), () -> checks.add(retention.after(proposal, replays)));
            if (allPassed(checks) && ifSound == ProposalStatus.PROMOTED) {
                trial.keep();
                proposals.markPromoted(proposal, checks, snapshot, actor.person());
                audit.record(proposal.shelf().spaceId(), actor.userId(), "proposal.promoted", proposal.id());
                return;
            }
            trial.discard();
        }
        proposals.judge(proposal, allPassed(checks) ? ifSound : ProposalStatus.VETOED, checks);
    }

    private static boolean allPassed(List<CheckResult> checks) {
        return checks.stream().allMatch(CheckResult::passed);
    }
}
