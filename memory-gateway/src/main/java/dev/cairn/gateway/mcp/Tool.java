package dev.cairn.gateway.mcp;

import dev.cairn.core.identity.Caller;
import java.util.function.BiFunction;

/**
 * One MCP tool. Its handler runs on a worker thread, in one transaction if it writes.
 *
 * @param arguments a record whose components carry {@link Arg}; the schema is made from it
 * @param handler returns a record, which becomes the JSON result, or an {@link AwaitedJob}
 */
public record Tool<A extends Record>(
        String name,
        String description,
        Access access,
        ToolSet smallestSet,
        Class<A> arguments,
        BiFunction<Caller, A, Object> handler) {

    /** What a tool does to the store. */
    public enum Access {
        READS,
        WRITES,
        DESTROYS
    }

    public static <A extends Record> Tool<A> reading(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        return new Tool<>(name, description, Access.READS, ToolSet.STANDARD, arguments, handler);
    }

    public static <A extends Record> Tool<A> writing(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        return new Tool<>(name, forMainAgent(description), Access.WRITES, ToolSet.STANDARD, arguments, handler);
    }

    public static <A extends Record> Tool<A> destructive(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        return new Tool<>(name, forMainAgent(description), Access.DESTROYS, ToolSet.STANDARD, arguments, handler);
    }

    /** Names the smallest set that offers this tool. */
    public Tool<A> in(ToolSet set) {
        return new Tool<>(name, description, access, set, arguments, handler);
    }

    private static String forMainAgent(String description) {
        return description + " For the main agent only.";
    }
}
