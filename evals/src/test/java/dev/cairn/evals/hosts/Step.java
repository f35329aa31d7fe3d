package dev.cairn.evals.hosts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;

/**
 * One reply of the scripted model. Each {@link RealHost} puts it in its own wire format and tool names.
 *
 * @param value the text, the command or the tool's name
 * @param fillsContext whether the reply reports so many tokens that the host compacts
 * @param first runs when the request has come, before the reply is sent
 */
record Step(Kind kind, String value, JsonNode arguments, boolean fillsContext, Runnable first) {
    enum Kind {
        TEXT,
        SHELL,
        CAIRN_TOOL,
        HOST_TOOL
    }

    static Step say(String text) {
        return of(Kind.TEXT, text);
    }

    static Step shell(String command) {
        return of(Kind.SHELL, command);
    }

    /** Calls one of Cairn's tools, with names and values in turn. */
    static Step cairn(String tool, Object... arguments) {
        return of(Kind.CAIRN_TOOL, tool, arguments);
    }

    /** Calls a tool by the name that the host gives it. */
    static Step call(String tool, Object... arguments) {
        return of(Kind.HOST_TOOL, tool, arguments);
    }

    Step fillingContext() {
        return new Step(kind, value, arguments, true, first);
    }

    Step after(Runnable action) {
        return new Step(kind, value, arguments, fillsContext, action);
    }

    /** The input tokens to report to a host that compacts at {@code full}. */
    int tokens(int full) {
        return fillsContext ? full : 100;
    }

    private static Step of(Kind kind, String value, Object... arguments) {
        return new Step(kind, value, Body.of(arguments), false, () -> {});
    }
}
