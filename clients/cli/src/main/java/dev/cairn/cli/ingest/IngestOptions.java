package dev.cairn.cli.ingest;

import dev.cairn.cli.http.Api;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.core.error.CairnException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code cairn ingest} that describe what is sent and say where it goes. */
final class IngestOptions {
    @Option(names = "--scope", description = "Default: the file's own, else that of the log's folder, else global.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "A team space to write to.")
    @Nullable
    String space;

    @Option(names = "--session-id", paramLabel = "ID", description = "Names the conversation, so that it can grow.")
    @Nullable
    String sessionId;

    @Option(names = "--source", description = "Where the conversation took place, such as claude-code.")
    @Nullable
    String source;

    @Option(names = "--occurred-at", paramLabel = "TIME", description = "The time of turns that have none (ISO 8601).")
    @Nullable
    String occurredAt;

    @Option(names = "--adapter", description = "The format. Default: found from the content.")
    @Nullable
    String adapter;

    @Option(names = "--dry-run", description = "List what would be sent, and send nothing.")
    boolean dryRun;

    /** Returns the value of {@code --scope}, or else the project's scope. A dry run works without a server. */
    String scopeFor(Api api, ProjectName project) {
        if (scope != null) {
            return scope;
        }
        try {
            return dryRun
                    ? ScopeResolver.of(api).preview(project)
                    : ScopeResolver.of(api).scope(project);
        } catch (CairnException failure) {
            if (dryRun && failure.kind() == CairnException.Kind.UNAVAILABLE) {
                return project.scope();
            }
            throw failure;
        }
    }
}
