package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.domain.context.ShownItem.MemoryVersion;
import dev.cairn.search.block.Markup;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * Keeps a conversation from being shown the same memory twice. What was shown is stored under a hash of the session id.
 * If the caller gives no session id, it is stored under a hash of the message instead, and a later call finds it by
 * hashing each of its recent turns.
 */
@Singleton
class ShownMemoryFilter {
    private final ShownMemoryRepository repository;
    private final SpaceHashKeyRepository keys;

    ShownMemoryFilter(ShownMemoryRepository repository, SpaceHashKeyRepository keys) {
        this.repository = repository;
        this.keys = keys;
    }

    /** Returns up to {@code most} reminders that the conversation has not seen, and records them as shown. */
    List<Reminder> firstNew(Caller caller, LatestMessage latest, List<Reminder> reminders, int most) {
        if (reminders.isEmpty()) {
            return reminders;
        }
        KeyedHash hash = keys.hash(caller.personalSpaceId());
        String session = latest.sessionId();
        String mark = session == null ? mark(hash, "message", latest.message()) : sessionMark(caller, session);
        Set<MemoryVersion> alreadyShown = session != null
                ? Set.of()
                : repository.under(
                        caller.visibility(),
                        caller.userId(),
                        latest.recent().stream()
                                .map(turn -> mark(hash, "message", turn))
                                .toList());
        repository.deleteExpired(caller.userId());
        List<Reminder> fresh = new ArrayList<>();
        for (int index = 0; index < reminders.size() && fresh.size() < most; index++) {
            Reminder reminder = reminders.get(index);
            MemoryVersion shown = ShownItem.of(reminder);
            // The memory is recorded even if it was shown before. With no session id, the earlier record can no longer
            // be found once its message has dropped out of the recent turns.
            boolean firstUnderMark = repository.add(caller.userId(), mark, shown);
            if ((session == null ? !alreadyShown.contains(shown) : firstUnderMark) && !isQuoted(latest, reminder)) {
                fresh.add(reminder);
            }
        }
        return fresh;
    }

    /**
     * Returns up to {@code most} reminders that were not shown under the session id and are not quoted in the recent
     * turns. It records nothing; the caller reports what it showed through {@link #markShown}.
     */
    List<Reminder> notYetShown(Caller caller, LatestMessage latest, List<Reminder> reminders, int most) {
        String session = latest.sessionId();
        Set<MemoryVersion> alreadyShown = session == null || reminders.isEmpty()
                ? Set.of()
                : repository.under(caller.visibility(), caller.userId(), List.of(sessionMark(caller, session)));
        return reminders.stream()
                .filter(reminder -> !alreadyShown.contains(ShownItem.of(reminder)))
                .filter(reminder -> !isQuoted(latest, reminder))
                .limit(most)
                .toList();
    }

    void markShown(Caller caller, String session, List<MemoryVersion> shown) {
        if (!shown.isEmpty()) {
            String mark = sessionMark(caller, session);
            repository.deleteExpired(caller.userId());
            shown.forEach(memory -> repository.add(caller.userId(), mark, memory));
        }
    }

    private String sessionMark(Caller caller, String session) {
        return mark(keys.hash(caller.personalSpaceId()), "session", session);
    }

    private static boolean isQuoted(LatestMessage latest, Reminder reminder) {
        return latest.alreadySaid().contains(reminder.content())
                || latest.alreadySaid().contains(Markup.escape(reminder.content()));
    }

    private static String mark(KeyedHash hash, String kind, String text) {
        return HexFormat.of().formatHex(hash.of(kind, text));
    }
}
