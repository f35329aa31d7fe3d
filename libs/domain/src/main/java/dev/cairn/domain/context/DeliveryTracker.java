package dev.cairn.domain.context;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.ShownItem.MemoryVersion;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Records which memories and turns a conversation has been shown. Each reply to a prompt hook carries a receipt: a
 * string that lists the ids of the memories and turns in that reply. The hook prints the reply and sends the receipt
 * back with its next call. Only then do the items count as shown, so any that never reached the agent can be offered
 * again.
 */
@Singleton
class DeliveryTracker {
    private static final Pattern ENTRY = Pattern.compile("([mt])(\\d{1,18})\\.(\\d{1,9}),");
    private static final Pattern RECEIPT = Pattern.compile("(" + ENTRY + "){0,200}");

    private final ShownMemoryFilter shownFilter;
    private final AgentConversationRepository conversations;
    private final MemoryRepository memories;

    DeliveryTracker(
            ShownMemoryFilter shownFilter, AgentConversationRepository conversations, MemoryRepository memories) {
        this.shownFilter = shownFilter;
        this.conversations = conversations;
        this.memories = memories;
    }

    static String receipt(List<ShownItem> items) {
        StringBuilder receipt = new StringBuilder();
        for (ShownItem item : items) {
            if (item instanceof MemoryVersion memory) {
                receipt.append("m" + memory.memory() + "." + memory.version() + ",");
            } else if (item instanceof ShownItem.TurnWords turn) {
                receipt.append("t" + turn.sessionId() + "." + turn.line() + ",");
            }
        }
        return receipt.toString();
    }

    void record(HookContext hook, String receipt) {
        if (!RECEIPT.matcher(receipt).matches()) {
            throw CairnException.invalid(
                    "invalid_delivered", "delivered must be the receipt of an earlier reply, or empty.");
        }
        AgentConversation conversation = hook.conversation();
        String session = hook.sessionId();
        if (conversation == null || session == null) {
            return;
        }
        List<MemoryVersion> shown = new ArrayList<>();
        ENTRY.matcher(receipt).results().forEach(entry -> {
            long id = Long.parseLong(entry.group(2));
            int number = Integer.parseInt(entry.group(3));
            if (entry.group(1).equals("t")) {
                conversations.markTurnShown(conversation, id, number);
            } else {
                shown.add(new MemoryVersion(new MemoryId(id), number));
            }
        });
        // The receipt comes from the client, so it may name memories that the caller cannot see.
        Set<MemoryId> visible = memories.find(
                        hook.visibility(),
                        shown.stream().map(MemoryVersion::memory).toList())
                .keySet();
        shown.removeIf(version -> !visible.contains(version.memory()));
        shownFilter.markShown(hook.caller(), session, shown);
    }
}
