package dev.cairn.cli.capture;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redactor;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.TurnBatches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue on disk of the requests that wait for the server. Turns are redacted as they are added. Each turn has an id,
 * so a turn that is sent again after a crash or a lost reply is stored once.
 */
record CaptureSpool(AgentProgram agent, CaptureFolder folder) {
    /**
     * Used when a host only may be compacting its context. The server then writes an episode card (a summary of recent
     * turns) only if at least this many turns are not on a card yet.
     */
    private static final int TURNS_FOR_POSSIBLE_COMPACTION = 100;

    /**
     * The conversation that turns belong to. {@code scope} and {@code origin} form its {@link ProjectName}. {@code
     * folders} are its working folders, which are checked against the {@link CaptureRules} and are not sent.
     */
    record Conversation(
            String sessionId, String scope, @Nullable String origin, List<String> folders) {}

    private record Request(
            String host,
            String sessionId,
            String scope,
            @Nullable List<LogTurn> turns,
            @Nullable Boolean live,
            @Nullable Integer minTurns) {
        Request in(String resolved) {
            return new Request(host, sessionId, resolved, turns, live, minTurns);
        }
    }

    private record Entry(String path, @Nullable String origin, List<String> folders, Request request) {}

    /** Redacts and queues turns. {@code live} is true for an ongoing conversation, and false for old history. */
    void addTurns(Conversation conversation, List<LogTurn> turns, boolean live) throws IOException {
        Redactor redactor = new Redactor(false);
        List<LogTurn> redacted = turns.stream()
                .map(turn -> turn.withContent(redactor.redact(turn.content()).text()))
                .toList();
        for (List<LogTurn> batch : TurnBatches.of(redacted)) {
            add("/hooks/stop", conversation, batch, live, null);
        }
    }

    void addCompaction(Conversation conversation, boolean sure) throws IOException {
        add("/hooks/compaction", conversation, null, null, sure ? 1 : TURNS_FOR_POSSIBLE_COMPACTION);
    }

    /**
     * Sends the queued requests in order, until none is left, capture is paused or the server cannot take any. A
     * request that the capture rules now exclude is deleted unsent. One that the server refuses is moved to {@link
     * CaptureFolder#refused}.
     */
    void send(Path home, Supplier<CaptureRules> rules, Supplier<Api> api, CaptureSenderState state) throws IOException {
        for (Path file : CaptureFolder.files(folder.spool())) {
            CaptureRules now = rules.get();
            if (now.isPaused()) {
                return;
            }
            Api server = api.get();
            try {
                Entry entry = Json.MAPPER.readValue(Files.readAllBytes(file), Entry.class);
                if (now.allowsAll(entry.folders().stream().map(Path::of).toList())) {
                    String scope = ScopeResolver.of(home, server)
                            .scope(new ProjectName(entry.request().scope(), entry.origin()));
                    JsonNode reply = server.post(entry.path(), entry.request().in(scope));
                    state.sent(
                            reply.path("added").asInt(), reply.path("conflicts").size());
                }
                Files.delete(file);
            } catch (JsonProcessingException damaged) {
                setAside(file, "A spooled request was damaged.", state);
            } catch (CairnException failure) {
                if (!isAboutTheRequest(failure)) {
                    throw failure;
                }
                setAside(file, "The server refused turns: " + failure.detail(), state);
            }
        }
    }

    /** Moves the refused requests back into the spool, in their original order. */
    void retryRefused() throws IOException {
        for (Path file : CaptureFolder.files(folder.refused())) {
            Files.move(file, folder.provide(folder.spool()).resolve(file.getFileName()));
        }
    }

    private void add(
            String path,
            Conversation of,
            @Nullable List<LogTurn> turns,
            @Nullable Boolean live,
            @Nullable Integer minTurns)
            throws IOException {
        Request request = new Request(agent.id(), of.sessionId(), of.scope(), turns, live, minTurns);
        folder.writeDurably(CaptureFolder.next(folder.spool()), new Entry(path, of.origin(), of.folders(), request));
    }

    private void setAside(Path file, String cause, CaptureSenderState state) throws IOException {
        Files.move(file, folder.provide(folder.refused()).resolve(file.getFileName()));
        state.failed(
                CaptureSenderState.REFUSED,
                "turns_refused",
                cause + " They are kept in " + folder.refused() + "; `cairn capture retry` sends them again.");
    }

    private static boolean isAboutTheRequest(CairnException failure) {
        return switch (failure.kind()) {
            case INVALID, FORBIDDEN, CONFLICT -> !failure.code().equals("unexpected_reply");
            case TOO_LARGE, INTERNAL -> true;
            case UNAUTHENTICATED, NOT_FOUND, TOO_MANY, UNAVAILABLE -> false;
        };
    }
}
