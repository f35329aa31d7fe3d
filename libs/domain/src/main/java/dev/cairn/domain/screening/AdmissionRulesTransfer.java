package dev.cairn.domain.screening;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.AdmissionRulesItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ExportItemParser;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;

/** Exports and imports admission rules. An import never overwrites the rules that a scope already has. */
@Singleton
class AdmissionRulesTransfer implements ItemTransfer<AdmissionRulesItem> {
    private final AdmissionRulesRepository repository;
    private final Database database;
    private final AdmissionRulesService admission;

    AdmissionRulesTransfer(AdmissionRulesRepository repository, Database database, AdmissionRulesService admission) {
        this.admission = admission;
        this.database = database;
        this.repository = repository;
    }

    @Override
    public Outcome apply(AdmissionRulesItem item, ImportStepContext step) {
        List<AdmissionRuleOverrides> versions = item.versions().stream()
                .map(json -> Json.read(json, AdmissionRuleOverrides.class))
                .toList();
        List<AdmissionRuleOverrides> held =
                repository.versions(step.spaceId(), item.scope(), Integer.MAX_VALUE).stream()
                        .map(AdmissionRulesRepository.Stated::rules)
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

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        database.list(AdmissionRulesItem.class, """
                        select scope, array_agg(rules order by version) as versions from admission_rules
                        where space_id = ? group by scope order by scope <> 'global', scope
                        """, request.spaceId()).stream()
                .filter(rules -> request.covers(rules.scope()))
                .forEach(out);
    }

    @Override
    public AdmissionRulesItem clean(AdmissionRulesItem item) {
        return new AdmissionRulesItem(
                item.scope(), item.versions().stream().map(this::checked).toList());
    }

    /**
     * Validates imported rules. A missing list of ignore words must stay missing, so that the inherited list applies.
     */
    private JsonNode checked(JsonNode json) {
        ObjectNode rules =
                Json.MAPPER.valueToTree(admission.checked(ExportItemParser.read(json, AdmissionRuleOverrides.class)));
        return json.hasNonNull("ignore_words") ? rules : rules.without("ignore_words");
    }
}
