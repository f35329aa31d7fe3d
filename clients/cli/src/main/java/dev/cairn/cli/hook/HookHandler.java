package dev.cairn.cli.hook;

import dev.cairn.cli.capture.BackgroundProcess;
import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.capture.CaptureRequest;
import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.capture.LocalServerRestarter;
import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.cli.http.HttpTransport;
import dev.cairn.cli.json.LightJson;
import dev.cairn.cli.workspace.ChangedFilesNotice;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactor;
import dev.cairn.formats.settings.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Handles one event of an agent host, either in {@code cairn hook} or in the running MCP bridge ({@code cairn mcp}). It
 * asks the server only for the text that the agent needs now, and leaves the sending of turns to a background process.
 * A hook always exits with 0, since other codes make some hosts reject the user's prompt.
 */
public final class HookHandler {
    static final int MAX_INPUT_BYTES = 64 << 20;

    /** After a request about a tool call times out, the server is not asked about tool calls for this long. */
    private static final Duration BACKOFF = Duration.ofSeconds(30);

    /** Caches each project's scope, which never changes, so that a running bridge asks the server only once. */
    private static final Map<String, String> SCOPES = new ConcurrentHashMap<>();

    private static volatile long backOffUntilMillis;

    /** The environment, working folder and standard input that the host gave the hook. */
    public record Call(Map<String, String> environment, Path workingFolder, InputStream input) {}

    private final HookDeadline deadline;
    private final HostConnection connection;
    private final Host host;
    private final HookEvent event;
    private final HookInput input;
    private final CaptureFolder folder;
    private final String session;
    private final ShownContextTracker shown;

    private HookHandler(HookDeadline deadline, HostConnection connection, HookEvent event, HookInput input) {
        this.deadline = deadline;
        this.connection = connection;
        this.event = event;
        this.input = input;
        host = connection.host();
        folder = CaptureFolder.of(connection.home(), host);
        session = Objects.requireNonNullElse(input.session(), "");
        shown = new ShownContextTracker(folder, host, session);
    }

    /**
     * Answers and then halts the JVM, since there is nothing to clean up and a normal exit would wait for blocked
     * threads.
     */
    public static void runAndExit(List<String> arguments) {
        try {
            answer(arguments, new Call(System.getenv(), Path.of(""), System.in), System.out);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /**
     * Handles the event that the arguments {@code EVENT --host HOST} name, and returns within the hook's time limit.
     */
    public static void answer(List<String> arguments, Call call, PrintStream out) {
        HookDeadline deadline = new HookDeadline();
        Thread worker = new Thread(() -> work(arguments, call, deadline), "hook");
        worker.setDaemon(true);
        worker.start();
        deadline.deliver(out);
    }

    private static void work(List<String> arguments, Call call, HookDeadline deadline) {
        try {
            prepare(arguments, call, deadline).run();
        } catch (CairnException failure) {
            // Report the failure on standard error, which hosts do not show to the model. Say nothing if the server is
            // only unavailable.
            if (failure.kind() != CairnException.Kind.UNAVAILABLE) {
                System.err.println("cairn hook: " + failure.detail());
            }
        } catch (IOException | RuntimeException failure) {
            System.err.println("cairn hook: " + failure.getClass().getSimpleName() + ". Run `cairn doctor`.");
        } finally {
            deadline.finish();
        }
    }

    private static HookHandler prepare(List<String> arguments, Call call, HookDeadline deadline) throws IOException {
        List<String> words = new ArrayList<>();
        for (String argument : arguments) {
            words.addAll(List.of(argument.split("=", 2)));
        }
        int option = words.indexOf("--host");
        if (words.size() != 3 || option < 0 || option > 1) {
            throw CairnException.invalid("usage", "Run it as `cairn hook EVENT --host HOST`.");
        }
        Host host = Host.parse(words.get(option + 1));
        HookEvent event = host.event(words.get(option == 0 ? 2 : 0));
        if (event == null) {
            throw CairnException.invalid(
                    "unknown_event",
                    "The events of " + host + " are "
                            + host.events().stream().map(HookEvent::name).toList() + ".");
        }
        if (event.purpose() == HookEvent.Purpose.PROMPT) {
            PromptRedactor.warmUp();
        }
        HostConnection connection = HostConnection.ofCaller(host, call.environment());
        deadline.allow(
                connection.settings(),
                "CAIRN_HOOK_TIMEOUT",
                event.isAboutTools() ? HookDeadline.FOR_TOOL_CALL : HookDeadline.DEFAULT);
        HookInput input =
                new HookInput(host, LightJson.read(call.input().readNBytes(MAX_INPUT_BYTES)), call.workingFolder());
        return new HookHandler(deadline, connection, event, input);
    }

    private void run() throws IOException {
        CaptureRules rules = CaptureRules.load(connection.home(), host);
        if (input.isIgnored(event) || !ExcludedFolderTracker.isAllowedBy(rules, folder, input) || rules.isPaused()) {
            return;
        }
        try {
            switch (event.purpose()) {
                case START -> start();
                case PROMPT -> prompt();
                case BEFORE_TOOL, AFTER_TOOL, FAILED_TOOL -> toolCall(rules);
                case REPLY -> saveTurn(CaptureRequest.Kind.REPLY, input.reply());
                case COMPACTION -> compaction();
                case STOP, END -> stop();
            }
        } catch (CairnException failure) {
            if (failure.kind() == CairnException.Kind.UNAVAILABLE
                    && !event.isAboutTools()
                    && LocalServerRestarter.mayRestart(connection.settings())) {
                BackgroundProcess.restart(connection);
            }
            throw failure;
        }
    }

    private void start() throws IOException {
        if (!(input.isResumed() && shown.hasStartContext())) {
            shown.setStartPending(true);
            if (HookOutput.injectsAtStart(host)) {
                offer(post("/hooks/start", request()), shown);
            }
        }
        sendBacklog();
    }

    private void prompt() throws IOException {
        if (host == Host.GEMINI_CLI) {
            new GeminiCompactionDetector(folder, session, input.log()).beginTurn();
        }
        if (!host.hasLog()) {
            saveTurn(CaptureRequest.Kind.PROMPT, input.prompt());
        }
        LightJson request = request()
                .with("prompt", PromptRedactor.of(input.prompt()))
                .with("opening", shown.isStartPending())
                .with("read_only", connection.hasOnlyReadingTools());
        LightJson reply = post("/hooks/prompt", request);
        offer(reply, shown);
        if (reply.isTrue("judging")) {
            deadline.allow(connection.settings(), "CAIRN_HOOK_LLM_TIMEOUT", HookDeadline.WHILE_JUDGING);
            offer(post("/hooks/prompt", request.with("judged", true)), shown);
        }
        if (host.hasLog()) {
            sendBacklog();
        }
    }

    private void toolCall(CaptureRules rules) {
        HookToolCall call = new HookToolCall(event, input);
        if (System.currentTimeMillis() < backOffUntilMillis || !call.isAllowedBy(rules)) {
            return;
        }
        Workspace workspace = Workspace.of(input.folders().get(0));
        LightJson request = call.buildRequest(workspace.root());
        if (request == null) {
            return;
        }
        try {
            request.with("host", host.id())
                    .with("session_id", input.session())
                    .with("agent_id", input.json().text("agent_id"))
                    .with("scope", scope(workspace));
            offer(post("/hooks/action", request), null);
        } finally {
            if (deadline.left().isNegative()) {
                backOffUntilMillis = System.currentTimeMillis() + BACKOFF.toMillis();
            }
        }
    }

    private void compaction() throws IOException {
        if (input.isSureToCompact()) {
            compacted();
        } else {
            // Only save the request. The background process that the next stop hook starts will send it.
            captureRequest(CaptureRequest.Kind.POSSIBLE_COMPACTION, null).saveIn(folder);
        }
    }

    private void stop() throws IOException {
        if (host == Host.GEMINI_CLI && new GeminiCompactionDetector(folder, session, input.log()).happened()) {
            compacted();
        } else {
            requestCapture(CaptureRequest.Kind.STOP);
        }
    }

    private void compacted() throws IOException {
        shown.reset();
        requestCapture(CaptureRequest.Kind.COMPACTION);
    }

    private void requestCapture(CaptureRequest.Kind kind) throws IOException {
        captureRequest(kind, null).saveIn(folder);
        BackgroundProcess.send(connection);
    }

    /** Saves a redacted turn for sending. This is for hosts with no log, whose turns are seen only in hook events. */
    private void saveTurn(CaptureRequest.Kind kind, String text) throws IOException {
        if (!text.isBlank()) {
            captureRequest(kind, new Redactor(false).redact(text).text()).saveIn(folder);
        }
    }

    private CaptureRequest captureRequest(CaptureRequest.Kind kind, @Nullable String text) {
        return new CaptureRequest(
                kind, System.currentTimeMillis(), input.session(), input.folders(), input.log(), text);
    }

    private void sendBacklog() throws IOException {
        if (folder.hasBacklog()) {
            BackgroundProcess.send(connection);
        }
    }

    private LightJson request() throws IOException {
        Path own = input.folders().get(0);
        Workspace workspace = Workspace.of(own);
        return new LightJson()
                .with("host", host.id())
                .with("session_id", input.session())
                .with("scope", scope(workspace))
                .with("workspace_path", workspace.root().toString())
                .with("remote", workspace.remote())
                .with("capture_problem", folder.problemCode())
                .with("timezone", ZoneId.systemDefault().getId())
                .with("delivered", shown.lastReceipt())
                .with("max_bytes", HookOutput.MAX_BYTES);
    }

    private String scope(Workspace workspace) {
        ProjectName project = workspace.project();
        String key = String.join("\n", connection.endpoint().token(), project.scope(), project.origin());
        String scope = SCOPES.get(key);
        if (scope == null) {
            scope = new ScopeResolver(connection.home(), asked -> post(ScopeResolver.ROUTE, asked)).scope(project);
            SCOPES.put(key, scope);
        }
        return scope;
    }

    /**
     * Sets the hook's output to the reply's {@code block}, the text for the agent. It sets the plain text first, so
     * that there is an output even if git is too slow. It then sets it again with a {@link ChangedFilesNotice}.
     */
    private void offer(LightJson reply, @Nullable ShownContextTracker recordIn) {
        String block = Objects.requireNonNullElse(reply.text("block"), "");
        String receipt = Objects.requireNonNullElse(reply.text("receipt"), "");
        deadline.offer(new HookOutput(HookOutput.format(host, event, block), receipt, recordIn));
        String noted = ChangedFilesNotice.appendTo(
                block, reply.objects("files"), input.folders().get(0));
        deadline.offer(new HookOutput(HookOutput.format(host, event, noted), receipt, recordIn));
    }

    private LightJson post(String path, LightJson request) {
        Duration timeout = deadline.left().abs().plusMillis(event.isAboutTools() ? 10 : 1000);
        Endpoint endpoint = connection.endpoint();
        HttpTransport.Reply reply = new HttpTransport(endpoint)
                .send(new HttpTransport.Request("POST", endpoint.api(path), request.toString(), null, timeout));
        if (reply.succeeded()) {
            return LightJson.read(reply.body());
        }
        String detail = "The server answered HTTP " + reply.status() + ". Run `cairn doctor`.";
        throw reply.status() >= 500
                ? CairnException.unavailable("server_failed", detail)
                : CairnException.invalid("refused", detail);
    }
}
