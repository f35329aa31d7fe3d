package dev.cairn.domain.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.review.GateMode;
import dev.cairn.domain.memories.GuidanceRepository;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.GuidanceItem;
import dev.cairn.formats.export.RulesItem;
import dev.cairn.formats.export.SettingsItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;

/** A space's switches, admission rules and review guidance, on their way out. */
@Singleton
class RuleRows {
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
                        SqlTypes.labelled(row, "evolve_policy", PromotionPolicy.class) == PromotionPolicy.MANUAL
                                ? PromotionPolicy.MANUAL
                                : null))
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
                                TablePager.scope(row), List.of(Json.read(row.getString("versions"), JsonNode[].class))))
                        .list())
                .forEach(out);
        guidance.of(Visibility.ofSpace(spaceId)).forEach(saved -> out.accept(new GuidanceItem(saved.guidance())));
    }
}
