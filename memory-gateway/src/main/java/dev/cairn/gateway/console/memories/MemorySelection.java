package dev.cairn.gateway.console.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Memory;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The memories that a form names, each as {@code id:version}, so that a change to any of them can be noticed. */
@Singleton
public class MemorySelection {
    private static final int MAX_MEMORIES = 100;

    private final MemoryLookup lookup;

    MemorySelection(MemoryLookup lookup) {
        this.lookup = lookup;
    }

    /** A memory, and the version that the person saw. */
    record Picked(Memory memory, int version) {}

    record Refusal(Memory memory, String code, String detail) {}

    record Outcome(int done, List<Refusal> refusals) {}

    List<Picked> of(PageCall visit) {
        List<String> named = visit.form().all("memory").stream().distinct().toList();
        if (named.isEmpty()
                || named.size() > MAX_MEMORIES
                || !named.stream().allMatch(one -> one.matches("\\d{1,18}:\\d{1,9}"))) {
            throw CairnException.invalid("invalid_selection", "Select from 1 to " + MAX_MEMORIES + " memories.");
        }
        return named.stream()
                .map(one -> one.split(":", -1))
                .map(parts -> new Picked(
                        lookup.resolve(visit.caller(), visit.spaceName(), parts[0]), Integer.parseInt(parts[1])))
                .toList();
    }

    /** For a change that takes all of the memories or none. */
    public void requireUnchanged(PageCall visit) {
        of(visit).forEach(picked -> picked.memory().requireVersion(picked.version()));
    }

    /** Each change stands by itself: a refusal of one leaves the others done, and is listed with its cause. */
    PageReply apply(PageCall visit, Consumer<Picked> change, PageReply.Redirect afterwards, String notice) {
        List<Picked> all = of(visit);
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
                ? afterwards.saying(notice, all.size())
                : PageReply.page("memories/refused", new Outcome(all.size() - refusals.size(), refusals));
    }
}
