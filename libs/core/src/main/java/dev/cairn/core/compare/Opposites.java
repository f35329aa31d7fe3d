package dev.cairn.core.compare;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Recognizes antonyms such as "enable" and "disable", which reverse a statement without a "not". */
public final class Opposites {
    private static final List<List<String>> PAIRS = Stream.of(
                    ("enable/disable enabled/disabled on/off true/false allow/deny allow/forbid allow/block allowed/denied"
                                    + " allowed/forbidden allowed/blocked allowed/banned like/hate love/hate love/dislike use/avoid prefer/avoid accept/reject accepted/rejected"
                                    + " approved/rejected include/exclude included/excluded required/optional public/private open/closed pass/fail passed/failed"
                                    + " before/after increase/decrease more/less min/max minimum/maximum start/stop 开/关 启/关 启/禁 启/停 喜/厌 真/假 前/后 增/减 是/否")
                            .split(" "))
            .map(pair -> List.of(pair.split("/")))
            .toList();

    private Opposites() {}

    /** Whether the word is the negative one of its pair, as "avoid" is. */
    public static boolean isNegative(String word) {
        return PAIRS.stream().anyMatch(pair -> pair.get(1).equals(word));
    }

    /** Whether {@code others} contains an antonym of the word. */
    public static boolean opposes(String word, Set<String> others) {
        return others.stream().anyMatch(other -> LookAlikeWords.differByAffix(word, other))
                || PAIRS.stream()
                        .anyMatch(pair -> pair.contains(word) && others.contains(pair.get(1 - pair.indexOf(word))));
    }
}
