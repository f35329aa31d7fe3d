package dev.cairn.domain.context;

import dev.cairn.core.text.Sentences;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the option that a reply such as "2", "yeah B" or "第二个" picks from a numbered or lettered list. */
final class ChosenOptionFinder {
    private static final Pattern OPTION =
            Pattern.compile("(?im)(?:^[-*#\\h]{0,8}(?:option |方案 ?)?\\(?|(?<=[.:;?。：；？]\\h?)\\**"
                    + "(?:option |方案 ?|\\(|(?=(?-i:[A-E])[:)：）]|(?<!:)[1-5][)）])))([1-5a-e一二三四五])"
                    + "\\**(?:[.:)](?!\\d)|[、：）]|\\h[-–—(])\\**\\h*");

    /**
     * Matches the words that pick an option: a capital letter, an ordinal, "option 2", or a digit or letter that ends
     * its clause. "2 tests fail" and "a bug" do not match.
     */
    private static final Pattern PICK = Pattern.compile(
            "(?:(?<![\\w.,:/=+-])([1-5a-eA-E])|方案([一二三四五]))(?=\\h*(?:$|[,.!;](?!\\w)|[，。！；吧\\n]|(?:then|it is|please|pls)\\b))"
                    + "|(?<![\\w/-])([B-E]|A(?! [a-z]))(?![\\w/+#-])"
                    + "|(?i:option) ([1-5a-eA-E])\\b"
                    + "|(?i:\\b(first|second|third|fourth)(?= one| option)|^(first|second|third|fourth)(?=[,.:]|$))"
                    + "|第([一二三四五])[个种]");

    /** A choice must start within this many characters of the reply, which allows for a word or two such as "yeah". */
    private static final int PICK_WITHIN = 16;

    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth");

    private ChosenOptionFinder() {}

    /** Whether the reply could pick an option, if any were offered. */
    static boolean mayChoose(String reply) {
        return pick(reply) >= 0;
    }

    /** Returns the first line of the chosen option, without its label. */
    static Optional<String> chosen(String offer, String reply) {
        int pick = pick(reply);
        List<MatchResult> labels = OPTION.matcher(offer).results().toList();
        for (int at = labels.size() - 1; at >= 0 && labels.size() > 1; at--) {
            if (position(labels.get(at).group(1)) == pick) {
                int end = at + 1 < labels.size() ? labels.get(at + 1).start() : offer.length();
                return offer.substring(labels.get(at).end(), end)
                        .lines()
                        .findFirst()
                        .map(line -> line.replace("**", "").strip());
            }
        }
        return Optional.empty();
    }

    /** Returns the index of the chosen option, from 0. It is negative if the reply names no option, or several. */
    private static int pick(String reply) {
        List<MatchResult> picks =
                PICK.matcher(Sentences.head(reply, PICK_WITHIN * 3)).results().toList();
        List<Integer> positions = picks.stream()
                .flatMap(pick -> IntStream.rangeClosed(1, pick.groupCount()).mapToObj(pick::group))
                .filter(Objects::nonNull)
                .map(ChosenOptionFinder::position)
                .distinct()
                .toList();
        return positions.size() == 1 && picks.get(0).start() <= PICK_WITHIN ? positions.get(0) : -1;
    }

    private static int position(String label) {
        String lower = label.toLowerCase(Locale.ROOT);
        return lower.length() > 1 ? ORDINALS.indexOf(lower) : "12345abcde一二三四五".indexOf(lower) % 5;
    }
}
