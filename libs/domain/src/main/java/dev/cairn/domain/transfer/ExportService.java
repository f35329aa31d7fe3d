package dev.cairn.domain.transfer;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.formats.export.AdmissionRulesItem;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.GuidanceItem;
import dev.cairn.formats.export.MarkdownExport;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.formats.export.SettingsItem;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import dev.cairn.formats.export.WorkspaceItem;
import dev.cairn.store.Database;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.space.ScopeRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Exports a space, or one of its scopes. Each item comes after the items that it refers to. */
@Singleton
public class ExportService {
    private static final int ORIGIN_BYTES = 12;

    /**
     * The order in which items are exported. Admission rules, which decide what memories a space accepts, come after
     * the memories. Otherwise an import would apply the rules to memories that are older than them.
     */
    private static final List<Class<? extends ExportItem>> ALL = List.of(
            SettingsItem.class,
            ProjectItem.class,
            SessionItem.class,
            MemoryItem.class,
            ReviewItem.class,
            CheckpointItem.class,
            WorkspaceItem.class,
            ExperienceItem.class,
            WorkingMemoryItem.class,
            ConfirmationItem.class,
            ValueItem.class,
            AdmissionRulesItem.class,
            GuidanceItem.class);

    /** The order of a Markdown export, which has only the items that a person would read, with conversations last. */
    private static final List<Class<? extends ExportItem>> READABLE = List.of(
            MemoryItem.class,
            CheckpointItem.class,
            ExperienceItem.class,
            WorkingMemoryItem.class,
            ConfirmationItem.class,
            ValueItem.class,
            SessionItem.class);

    private final Database database;
    private final SpaceHashKeyRepository keys;
    private final ItemTransferRegistry transfers;
    private final AuditLog audit;
    private final ScopeRepository scopes;

    ExportService(
            Database database,
            SpaceHashKeyRepository keys,
            ItemTransferRegistry transfers,
            AuditLog audit,
            ScopeRepository scopes) {
        this.scopes = scopes;
        this.audit = audit;
        this.transfers = transfers;
        this.database = database;
        this.keys = keys;
    }

    /** Records the export in the audit log, and returns its header line. */
    public ExportHeader begin(Caller caller, Space space) {
        audit.record(space.id(), caller.userId(), "space.exported", space.id());
        return header(space.id());
    }

    ExportHeader header(long spaceId) {
        long erasures = database.one(Long.class, "select erasure_counter from spaces where id = ?", spaceId);
        String origin = HexFormat.of().formatHex(keys.hash(spaceId).of("export origin"), 0, ORIGIN_BYTES);
        return new ExportHeader(ExportHeader.FORMAT, ExportHeader.VERSION, origin, Times.now(), erasures);
    }

    /** Writes the export as JSON Lines or, with {@code forReading}, as Markdown. A null scope is the whole space. */
    public void write(
            Caller caller,
            Space space,
            @Nullable Scope only,
            ExportHeader header,
            boolean forReading,
            OutputStream bytes)
            throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
        Consumer<ExportItem> out = item -> write(writer, Json.write(item) + "\n");
        if (forReading) {
            out = new MarkdownExport(space.name(), Times.now(), text -> write(writer, text));
        } else {
            writer.write(Json.write(header) + "\n");
        }
        ScopeRef scopeRef = only == null ? null : scopes.find(space.id(), only).orElse(null);
        if (only == null || scopeRef != null) {
            ExportRequest request =
                    new ExportRequest(space.id(), scopeRef, caller.userId(), forReading, caller.isPerson());
            for (Class<? extends ExportItem> type : forReading ? READABLE : ALL) {
                transfers.of(type).export(request, out);
            }
        }
        writer.write(forReading ? "" : ExportHeader.END + "\n");
        writer.flush();
    }

    private static void write(Writer writer, String text) {
        try {
            writer.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
