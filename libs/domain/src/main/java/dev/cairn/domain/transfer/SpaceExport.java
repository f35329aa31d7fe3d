package dev.cairn.domain.transfer;

import dev.cairn.core.text.Times;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.store.Database;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.function.Consumer;

/** All that a space holds, each item after those that it points at. */
@Singleton
public class SpaceExport {
    private static final int ORIGIN_BYTES = 12;

    private final Database database;
    private final SpaceKeyRepository keys;
    private final SessionRows sessions;
    private final MemoryRows memories;
    private final TaskRows tasks;
    private final ExperienceRows experiences;
    private final WorkRows work;
    private final ValueRows values;
    private final RuleRows rules;

    SpaceExport(
            Database database,
            SpaceKeyRepository keys,
            SessionRows sessions,
            MemoryRows memories,
            TaskRows tasks,
            ExperienceRows experiences,
            WorkRows work,
            ValueRows values,
            RuleRows rules) {
        this.values = values;
        this.database = database;
        this.keys = keys;
        this.sessions = sessions;
        this.memories = memories;
        this.tasks = tasks;
        this.experiences = experiences;
        this.work = work;
        this.rules = rules;
    }

    public ExportHeader header(long spaceId) {
        long erasures = database.query(sql -> sql.select("select erasure_counter from spaces where id = ?", spaceId)
                .mapTo(Long.class)
                .one());
        String origin = HexFormat.of().formatHex(keys.hash(spaceId).of("export origin"), 0, ORIGIN_BYTES);
        return new ExportHeader(ExportHeader.FORMAT, ExportHeader.VERSION, origin, Times.now(), erasures);
    }

    /** Rules come last, so that they do not turn away what was admitted before they were made. */
    public void items(long spaceId, long userId, Consumer<ExportItem> out) {
        rules.exportSettings(spaceId, out);
        tasks.exportProjects(spaceId, out);
        sessions.export(spaceId, out);
        memories.export(spaceId, out);
        memories.exportReviews(spaceId, out);
        tasks.exportCheckpoints(spaceId, false, out);
        tasks.exportWorkspaces(spaceId, out);
        experiences.export(spaceId, out);
        work.export(spaceId, userId, out);
        values.export(spaceId, out);
        rules.exportRules(spaceId, out);
    }

    /** What a person would read, the conclusions before the conversations. */
    public void readable(long spaceId, long userId, Consumer<ExportItem> out) {
        memories.export(spaceId, out);
        tasks.exportCheckpoints(spaceId, true, out);
        experiences.export(spaceId, out);
        work.export(spaceId, userId, out);
        values.export(spaceId, out);
        sessions.export(spaceId, out);
    }
}
