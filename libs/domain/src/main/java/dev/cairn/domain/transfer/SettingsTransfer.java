package dev.cairn.domain.transfer;

import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.review.GateMode;
import dev.cairn.domain.evolve.PromotionPolicyRepository;
import dev.cairn.domain.llm.LlmSwitchRepository;
import dev.cairn.domain.review.ReviewGateRepository;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.SettingsItem;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Exports and imports a space's settings. An import changes only settings that are still at their defaults, and never
 * turns the LLM on.
 */
@Singleton
class SettingsTransfer implements ItemTransfer<SettingsItem> {
    private final ReviewGateRepository gates;
    private final LlmSwitchRepository llm;
    private final PromotionPolicyRepository policies;
    private final Database database;

    SettingsTransfer(
            ReviewGateRepository gates,
            LlmSwitchRepository llm,
            PromotionPolicyRepository policies,
            Database database) {
        this.database = database;
        this.policies = policies;
        this.gates = gates;
        this.llm = llm;
    }

    @Override
    public Outcome apply(SettingsItem item, ImportStepContext step) {
        SettingsItem held = settings(step.spaceId());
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

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        SettingsItem settings = settings(request.spaceId());
        if (request.only() == null && !settings.equals(new SettingsItem(null, null, null))) {
            out.accept(settings);
        }
    }

    /** Reads the space's settings, with null for each setting that is at its default. */
    private SettingsItem settings(long spaceId) {
        return database.one(SettingsItem.class, """
                select review_gate, nullif(llm_allowed, true) as llm_allowed,
                       case when evolve_policy = ? then evolve_policy end as evolve_policy
                from spaces where id = ?
                """, PromotionPolicy.MANUAL, spaceId);
    }

    @Override
    public SettingsItem clean(SettingsItem item) {
        return item;
    }
}
