package dev.cairn.store.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.evolve.Policy;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.review.GateMode;
import dev.cairn.core.transfer.ExportItem;
import dev.cairn.core.transfer.GuidanceItem;
import dev.cairn.core.transfer.RulesItem;
import dev.cairn.core.transfer.SettingsItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.review.GuidanceRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;

/** A space's switches, admission rules and review guidance, on their way out. */
@Singleton
public class RuleRows {
    private final Database database;
    private final GuidanceRepository guidance;

    RuleRows(Database database, GuidanceRepository guidance) {
        this.database = database;
        this.guidance = guidance;
    }

    /** A switch that stands at its default is null. */
    public SettingsItem settings(long spaceId) {
        return database.query(sql -> sql.select("select * from spaces where id = ?", spaceId)
                .map((row, context) -> new SettingsItem(
                        row.getString("review_gate") == null
                                ? null
                                : SqlTypes.labelled(row, "review_gate", GateMode.class),
                        row.getBoolean("llm_allowed") ? null : Boolean.FALSE,
                        SqlTypes.labelled(row, "evolve_policy", Policy.class) == Policy.MANUAL ? Policy.MANUAL : null))
                .one());
    }

    void exportSettings(long spaceId, Consumer<ExportItem> out) {
        SettingsItem settings = settings(spaceId);
        if (!settings.equals(new SettingsItem(null, null, null))) {
            out.accept(settings);
        }
    }

    void exportRules(long spaceId, Consumer<ExportItem> out) {
        database.query(sql -> sql.select("""
                        select scope, json_agg(rules order by version) as versions from admission_rules
                        where space_id = ? group by scope order by scope <> 'global', scope
                        """, spaceId)
                        .map((row, context) -> new RulesItem(
                                Scan.scope(row), List.of(Json.read(row.getString("versions"), JsonNode[].class))))
                        .list())
                .forEach(out);
        guidance.of(Visibility.ofSpace(spaceId)).forEach(saved -> out.accept(new GuidanceItem(saved.guidance())));
    }
}
