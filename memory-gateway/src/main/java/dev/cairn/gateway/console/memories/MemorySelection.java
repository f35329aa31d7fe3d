package dev.cairn.gateway.console.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Memory;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.gateway.console.ConsoleRequest;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Reads the memories that a form selects. Each is sent as {@code id:version}, so that a concurrent change is detected.
 */
@Singleton
public class MemorySelection {
    private static final int MAX_MEMORIES = 100;

    private final ConsoleRequest call;
    private final MemoryLookup lookup;

    MemorySelection(ConsoleRequest call, MemoryLookup lookup) {
        this.call = call;
        this.lookup = lookup;
    }

    @CheckedTemplate(basePath = "memories")
    static class Templates {
        static native TemplateInstance refused(int done, List<Refusal> refusals);
    }

    /** A memory, and the version that the person saw. */
    public record Picked(Memory memory, int version) {}

    public record Refusal(Memory memory, String code, String detail) {}

    public List<Picked> of(List<String> ticked) {
        List<String> named = ticked.stream().distinct().toList();
        if (named.isEmpty()
                || named.size() > MAX_MEMORIES
                || !named.stream().allMatch(one -> one.matches("\\d{1,18}:\\d{1,9}"))) {
            throw CairnException.invalid("invalid_selection", "Select from 1 to " + MAX_MEMORIES + " memories.");
        }
        return named.stream()
                .map(one -> one.split(":", -1))
                .map(parts -> new Picked(
                        lookup.resolve(call.caller(), call.spaceName(), parts[0]), Integer.parseInt(parts[1])))
                .toList();
    }

    /**
     * Applies the change to each memory separately. Those that are refused are listed with the cause, and the rest stay
     * changed.
     */
    Response apply(List<String> ticked, Consumer<Picked> change, IntFunction<Response> allDone) {
        List<Picked> all = of(ticked);
        List<Refusal> refusals = new ArrayList<>();
        for (Picked picked : all) {
            try {
                change.accept(picked);
            } catch (CairnException refused) {
                if (all.size() == 1) {
                    throw refused;
                }
                refusals.add(new Refusal(picked.memory(), refused.code(), refused.detail()));
            }
        }
        return refusals.isEmpty()
                ? allDone.apply(all.size())
                : Response.ok(Templates.refused(all.size() - refusals.size(), refusals))
                        .build();
    }
}
