package dev.cairn.store.archive;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.erasure.ForgetWordDetector;
import dev.cairn.core.erasure.HashedPhraseMatcher;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ErasureMarkRepository.SessionMark;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Removes erased words from turns that arrive after an erasure, if they were said before it or in the exchange that
 * asked for it. An exchange is a user's turn with all the replies to it. The words are recognised by the hashes in each
 * erasure's "mark", which {@link ErasureMarkRepository} stores.
 */
@Singleton
class LateTurnCleaner {
    /** The exchange that asked for an erasure may continue for this long afterwards. */
    private static final Duration EXCHANGE = Duration.ofHours(24);

    /**
     * A prompt that is dated up to this long after an erasure may still have asked for it, since clocks can be wrong.
     */
    private static final Duration DELAY = Duration.ofHours(1);

    /**
     * A turn whose time is this close to now is treated as undated. A turn that is sent without a time gets the time of
     * its arrival, which says nothing about when it was said.
     */
    private static final Duration ARRIVAL = Duration.ofSeconds(30);

    /**
     * The part of an exchange that is among the new turns, at positions {@code from} (inclusive) to {@code to}
     * (exclusive). Its prompt may have been stored earlier.
     */
    private record Exchange(Prompt prompt, int from, int to) {}

    private record Prompt(int line, Instant at) {}

    private final Database database;
    private final SpaceHashKeyRepository keys;
    private final ErasureMarkRepository repository;

    LateTurnCleaner(Database database, SpaceHashKeyRepository keys, ErasureMarkRepository repository) {
        this.database = database;
        this.keys = keys;
        this.repository = repository;
    }

    /**
     * Returns, for each new turn, the function that removes its erased words. Needs a transaction, and the session's
     * lock.
     */
    List<UnaryOperator<String>> cleaners(Session session, List<RedactedTurn> turns) {
        List<SessionMark> marks = turns.stream()
                .map(RedactedTurn::at)
                .min(Comparator.naturalOrder())
                .map(earliest -> repository.covering(session, earliest.minus(EXCHANGE)))
                .orElse(List.of());
        List<List<SessionMark>> covering = new ArrayList<>();
        turns.forEach(turn -> covering.add(new ArrayList<>()));
        KeyedHash key = keys.hash(session.scopeRef().spaceId());
        List<Exchange> exchanges = marks.isEmpty() ? List.of() : exchanges(session, turns);
        for (SessionMark mark : marks) {
            BitSet asking = asking(session, mark, key, exchanges, turns);
            for (int position = 0; position < turns.size(); position++) {
                boolean inIt = asking.get(position);
                boolean before = !turns.get(position).at().isAfter(mark.erasedAt()) || position < asking.length();
                if (inIt || (before && !mark.exchangeOnly())) {
                    covering.get(position).add(mark);
                }
            }
        }
        Map<List<SessionMark>, UnaryOperator<String>> made = new HashMap<>();
        return covering.stream()
                .map(some -> made.computeIfAbsent(some, same -> cleaner(key, same)))
                .toList();
    }

    private static UnaryOperator<String> cleaner(KeyedHash key, List<SessionMark> marks) {
        if (marks.stream().anyMatch(SessionMark::wholeSession)) {
            return text -> RemovedRanges.PLACEHOLDER;
        }
        HashedPhraseMatcher phrases = new HashedPhraseMatcher(
                key, marks.stream().map(SessionMark::phrases).toList());
        return text -> phrases.find(text).applyTo(text);
    }

    /**
     * Finds the positions of the new turns that may belong to the request for the erasure. These are the exchange that
     * was under way when the erasure ran, and the first exchange that looks like the request. The latter is also
     * recorded in the erasure's mark.
     */
    private BitSet asking(
            Session session, SessionMark mark, KeyedHash key, List<Exchange> exchanges, List<RedactedTurn> turns) {
        HashedPhraseMatcher phrases = new HashedPhraseMatcher(key, List.of(mark.phrases()));
        BitSet asking = new BitSet();
        boolean asked = mark.asked();
        for (Exchange exchange : exchanges) {
            Prompt prompt = exchange.prompt();
            List<RedactedTurn> said = turns.subList(exchange.from(), exchange.to());
            Instant last = said.get(said.size() - 1).at();
            if (last.isBefore(mark.erasedAt().minus(DELAY))
                    || last.isAfter(mark.erasedAt().plus(EXCHANGE))) {
                continue;
            }
            boolean goingOn = !prompt.at().isAfter(mark.erasedAt()) && last.isAfter(mark.erasedAt());
            boolean recognised = !asked
                    && (goingOn || (prompt.at().isBefore(mark.erasedAt().plus(DELAY)) && showsAsking(said)))
                    && (mark.wholeSession()
                            || said.stream()
                                    .anyMatch(turn ->
                                            !phrases.find(turn.text().text()).isEmpty()));
            if (recognised) {
                asked = true;
                repository.setAskingPrompt(mark, session, prompt.line());
            }
            if (recognised || goingOn || prompt.line() == mark.askedLine()) {
                asking.set(exchange.from(), exchange.to());
            }
        }
        return asking;
    }

    /**
     * Whether the exchange looks like a request to forget: it names Cairn's tool or command, or it is undated and its
     * prompt speaks of forgetting.
     */
    private static boolean showsAsking(List<RedactedTurn> exchange) {
        RedactedTurn first = exchange.get(0);
        return (first.role() == Role.USER
                        && first.at().isAfter(Instant.now().minus(ARRIVAL))
                        && ForgetWordDetector.occurIn(first.text().text()))
                || exchange.stream()
                        .filter(turn -> turn.role() != Role.USER)
                        .map(turn ->
                                (turn.speaker() == null ? "" : turn.speaker().text())
                                        + turn.text().text())
                        .anyMatch(text -> text.contains("memory_forget_request") || text.contains("cairn forget"));
    }

    private List<Exchange> exchanges(Session session, List<RedactedTurn> turns) {
        String query = "select line, at from turns where session_id = ? and role = 'user' order by line desc limit 1";
        Prompt prompt = database.find(Prompt.class, query, session.id())
                .orElse(new Prompt(0, turns.get(0).at()));
        List<Exchange> exchanges = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= turns.size(); to++) {
            if (to == turns.size() || turns.get(to).role() == Role.USER) {
                if (turns.get(from).role() == Role.USER) {
                    prompt = new Prompt(
                            session.turnCount() + from + 1, turns.get(from).at());
                }
                exchanges.add(new Exchange(prompt, from, to));
                from = to;
            }
        }
        return exchanges;
    }
}
