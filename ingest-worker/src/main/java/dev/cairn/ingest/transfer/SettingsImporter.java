package dev.cairn.ingest.transfer;

import dev.cairn.core.evolve.Policy;
import dev.cairn.core.review.GateMode;
import dev.cairn.core.transfer.SettingsItem;
import dev.cairn.store.evolve.Policies;
import dev.cairn.store.llm.LlmSwitches;
import dev.cairn.store.review.ReviewGates;
import dev.cairn.store.transfer.RuleRows;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Moves the switches that stand at their defaults. It never undoes a choice, nor lets text go to an LLM. */
@Singleton
class SettingsImporter implements ItemImporter<SettingsItem> {
    private final RuleRows rows;
    private final ReviewGates gates;
    private final LlmSwitches llm;
    private final Policies policies;

    SettingsImporter(RuleRows rows, ReviewGates gates, LlmSwitches llm, Policies policies) {
        this.policies = policies;
        this.rows = rows;
        this.gates = gates;
        this.llm = llm;
    }

    @Override
    public Class<SettingsItem> type() {
        return SettingsItem.class;
    }

    @Override
    public Outcome apply(SettingsItem item, ImportStep step) {
        SettingsItem held = rows.settings(step.spaceId());
        List<Runnable> changes = new ArrayList<>();
        GateMode gate = item.reviewGate();
        if (gate != null && held.reviewGate() == null) {
            changes.add(() -> gates.set(step.spaceId(), gate));
        } else if (gate != null && gate != held.reviewGate()) {
            step.leaveOut("already_set", "This space has a review gate of its own, which stays.");
        }
        if (Boolean.FALSE.equals(item.llmAllowed()) && held.llmAllowed() == null) {
            changes.add(() -> llm.set(step.spaceId(), false));
        }
        if (item.evolvePolicy() == Policy.MANUAL && held.evolvePolicy() == null) {
            changes.add(() -> policies.set(step.spaceId(), Policy.MANUAL));
        }
        if (changes.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        step.requirePerson(true);
        return step.write(() -> changes.forEach(Runnable::run));
    }
}
