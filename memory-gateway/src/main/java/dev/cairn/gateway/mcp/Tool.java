package dev.cairn.gateway.mcp;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.store.jobs.Job;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * One MCP tool. Its handler runs on a worker thread, in one transaction if it writes.
 *
 * @param arguments a record whose components carry {@link Arg}; the schema is made from it
 * @param handler returns a record, which becomes the JSON result, or a {@link Job}
 * @param report builds the result when the handler returns a job, after waiting a few seconds for it
 */
public record Tool<A extends Record>(
        String name,
        String description,
        Access access,
        ToolSet smallestSet,
        Class<A> arguments,
        BiFunction<Caller, A, Object> handler,
        Report<A> report) {

    /** Builds a tool's result from its job, which may still be running. */
    @FunctionalInterface
    public interface Report<A> {
        Object of(Caller caller, A arguments, Job job);
    }

    /** What a tool does to the store. */
    public enum Access {
        READS,
        WRITES,
        /** The tool writes, but first does slow work outside a transaction. */
        PREPARES,
        DESTROYS
    }

    public static <A extends Record> Tool<A> reading(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        return of(name, description, Access.READS, arguments, handler);
    }

    public static <A extends Record> Tool<A> writing(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        return of(name, description, Access.WRITES, arguments, handler);
    }

    public static <A extends Record> Tool<A> destructive(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        return of(name, description, Access.DESTROYS, arguments, handler);
    }

    /**
     * Creates a writing tool that works in two steps. The handler runs with no transaction open, so it may call an LLM.
     * It returns a supplier, which then does the write in a transaction.
     */
    public static <A extends Record> Tool<A> preparing(
            String name, String description, Class<A> arguments, BiFunction<Caller, A, Supplier<?>> handler) {
        return of(name, description, Access.PREPARES, arguments, handler::apply);
    }

    /** Returns this tool as a member of the given set, and so of every larger set. */
    public Tool<A> in(ToolSet set) {
        return new Tool<>(name, description, access, set, arguments, handler, report);
    }

    public Tool<A> reporting(Report<A> wording) {
        return new Tool<>(name, description, access, smallestSet, arguments, handler, wording);
    }

    private static <A extends Record> Tool<A> of(
            String name, String description, Access access, Class<A> arguments, BiFunction<Caller, A, Object> handler) {
        String full = access == Access.READS ? description : description + " For the main agent only.";
        return new Tool<>(
                name, full, access, ToolSet.STANDARD, arguments, handler, (caller, sent, job) -> JobView.of(job));
    }
}
