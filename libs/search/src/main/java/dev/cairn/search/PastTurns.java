package dev.cairn.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What users said earlier on the very subject of a message, the strongest match first. */
public record PastTurns(List<Match> matches) {
    /** Next to a much stronger match, a weaker one is usually only a neighbour in subject. */
    private static final double NEAR_BEST = 0.1;

    public record Match(Hit.OfTurn turn, double strength) {}

    /** The best of those from other sessions than this one. */
    public List<Hit.OfTurn> bestOutside(@Nullable String sessionId) {
        List<Match> others = matches.stream()
                .filter(match -> !match.turn().sessionId().equals(sessionId))
                .toList();
        return others.stream()
                .filter(match -> match.strength() >= others.get(0).strength() - NEAR_BEST)
                .map(Match::turn)
                .toList();
    }
}
