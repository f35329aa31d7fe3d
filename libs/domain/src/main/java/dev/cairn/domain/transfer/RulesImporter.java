package dev.cairn.domain.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.review.RuleOverrides;
import dev.cairn.domain.screening.AdmissionRepository;
import dev.cairn.formats.export.RulesItem;
import jakarta.inject.Singleton;
import java.util.List;

/** Gives a scope the admission rules that it had, if it has none of its own. */
@Singleton
class RulesImporter implements ItemImporter<RulesItem> {
    private final AdmissionRepository repository;

    RulesImporter(AdmissionRepository repository) {
        this.repository = repository;
    }

    @Override
    public Class<RulesItem> type() {
        return RulesItem.class;
    }

    @Override
    public Outcome apply(RulesItem item, ImportStep step) {
        List<RuleOverrides> versions = item.versions().stream()
                .map(json -> Json.read(json, RuleOverrides.class))
                .toList();
        List<RuleOverrides> held = repository.versions(step.spaceId(), item.scope(), Integer.MAX_VALUE).stream()
                .map(AdmissionRepository.Stated::rules)
                .toList();
        if (held.containsAll(versions)) {
            return Outcome.UNCHANGED;
        }
        step.requirePerson(true);
        if (!held.isEmpty()) {
            throw CairnException.conflict("already_set", "This scope has admission rules of its own, which stay.");
        }
        return step.write(() -> {
            for (int index = 0; index < versions.size(); index++) {
                repository.add(step.spaceId(), item.scope(), index + 1, versions.get(index), step.userId());
            }
        });
    }
}
