package dev.cairn.domain.screening;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStep;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ExportItemParser;
import dev.cairn.formats.export.RulesItem;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;

/** Exports and imports admission rules. An import never overwrites the rules that a scope already has. */
@Singleton
class AdmissionRulesTransfer implements ItemTransfer<RulesItem> {
    private final AdmissionRulesRepository repository;
    private final Database database;
    private final AdmissionRulesService admission;

    AdmissionRulesTransfer(AdmissionRulesRepository repository, Database database, AdmissionRulesService admission) {
        this.admission = admission;
        this.database = database;
        this.repository = repository;
    }

    @Override
    public Outcome apply(RulesItem item, ImportStep step) {
        List<RuleOverrides> versions = item.versions().stream()
                .map(json -> Json.read(json, RuleOverrides.class))
                .toList();
        List<RuleOverrides> held = repository.versions(step.spaceId(), item.scope(), Integer.MAX_VALUE).stream()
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
        database.list(RulesItem.class, """
                        select scope, array_agg(rules order by version) as versions from admission_rules
                        where space_id = ? group by scope order by scope <> 'global', scope
                        """, request.spaceId()).stream()
                .filter(rules -> request.covers(rules.scope()))
                .forEach(out);
    }

    @Override
    public RulesItem clean(RulesItem item) {
        return new RulesItem(
                item.scope(), item.versions().stream().map(this::checked).toList());
    }

    /**
     * Validates imported rules. A missing list of ignore words must stay missing, so that the inherited list applies.
     */
    private JsonNode checked(JsonNode json) {
        ObjectNode rules = Json.MAPPER.valueToTree(admission.checked(ExportItemParser.read(json, RuleOverrides.class)));
        return json.hasNonNull("ignore_words") ? rules : rules.without("ignore_words");
    }
}
