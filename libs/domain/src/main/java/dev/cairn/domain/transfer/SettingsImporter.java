package dev.cairn.domain.transfer;

import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.review.GateMode;
import dev.cairn.domain.evolve.PolicyRepository;
import dev.cairn.domain.llm.LlmSwitchRepository;
import dev.cairn.domain.review.ReviewGateRepository;
import dev.cairn.formats.export.SettingsItem;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Moves the switches that stand at their defaults. It never undoes a choice, nor lets text go to an LLM. */
@Singleton
class SettingsImporter implements ItemImporter<SettingsItem> {
    private final RuleRows rows;
    private final ReviewGateRepository gates;
    private final LlmSwitchRepository llm;
    private final PolicyRepository policies;

    SettingsImporter(RuleRows rows, ReviewGateRepository gates, LlmSwitchRepository llm, PolicyRepository policies) {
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
        if (item.evolvePolicy() == PromotionPolicy.MANUAL && held.evolvePolicy() == null) {
            changes.add(() -> policies.set(step.spaceId(), PromotionPolicy.MANUAL));
        }
        if (changes.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        step.requirePerson(true);
        return step.write(() -> changes.forEach(Runnable::run));
    }
}
