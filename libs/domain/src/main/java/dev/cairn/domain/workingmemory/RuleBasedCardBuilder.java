package dev.cairn.domain.workingmemory;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.text.Sentences;
import dev.cairn.models.injection.InjectionDetector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes an {@link EpisodeCard} with text patterns instead of an LLM. Its items are quoted from the conversation. Here a
 * "line" is one sentence that may become an item, and a "rule" is a sentence that states a constraint or decision.
 */
public final class RuleBasedCardBuilder {
    private static final Pattern ERROR = Pattern.compile(
            "(?i)error\\b|exception\\b|\\b(?:fatal|panic|failed|denied|refused|timed out|not found|cannot find|segfault)\\b"
                    + "|报错|错误|异常|失败");
    private static final Pattern CONSTRAINT = Pattern.compile(
            "(?i)\\b(?:must|mustn['’]t|never(?! mind)|always|not allowed|forbidden|at most|no more than|only use)\\b"
                    + "|(?<!\\b(?:i|we|you|they) )\\b(?:do not|don['’]t)\\b(?! worry)|必须|不要|不能|不得|不许|不准|禁止|务必|只能|千万别|别动|别改");
    private static final Pattern DECISION = Pattern.compile(
            "(?i)\\b(?:decided|decision|agreed|chose|settled on|go(?:ing)? with|(?:let['’]s|we['’]ll|we will) (?:use|keep|switch))\\b"
                    + "|决定|就用|改用|选用|采用|定为|敲定");
    private static final Pattern CHANGE = Pattern.compile(
            "(?i)\\b(?:created|edited|modified|updated|changed|deleted|removed|renamed|moved|wrote|added|patched)\\b"
                    + "|修改|新建|创建|删除|重命名|更新|新增|改了");

    /** Matches the start of a sentence that states an exception to the rule before it. */
    private static final Pattern EXCEPTION = Pattern.compile(
            "(?i)(?:except|unless|but|however|otherwise|(?:the )?(?:only|one|sole) exceptions?|the exceptions?)\\b|除非|除了|但|不过|例外|唯一的例外");

    private static final int RULE_CHARS = 2000;
    private static final String TOO_LONG = "A rule was too long for this card; read it in the conversation.";

    /** When a long sentence is cut, this many characters are kept before its first identifier, path or number. */
    private static final int LEAD_IN_CHARS = 60;

    private record Line(int position, Role role, String text, Set<String> exact, boolean error, boolean rule) {
        /**
         * Ranks a line for keeping, where lower is better. The user's words come first, since a tool can be run again.
         * Errors come next, then the assistant's words, then other tool output.
         */
        int rank() {
            return role == Role.USER ? 0 : error ? 1 : role == Role.ASSISTANT ? 2 : 3;
        }
    }

    private static final Comparator<Line> BEST_FIRST =
            Comparator.comparingInt(Line::rank).thenComparingInt(line -> -line.position());

    private final List<Line> lines = new ArrayList<>();
    private final Set<String> taken = new HashSet<>();
    private final Set<String> covered = new HashSet<>();

    private RuleBasedCardBuilder(List<RedactedTurn> turns) {
        for (RedactedTurn turn : turns) {
            List<String> sentences = Sentences.of(turn.text().text());
            for (int next = 0; next < sentences.size(); ) {
                StringBuilder sentence = new StringBuilder(sentences.get(next++));
                boolean rule = isRule(turn.role(), sentence);
                while (rule
                        && next < sentences.size()
                        && EXCEPTION.matcher(sentences.get(next)).lookingAt()) {
                    sentence.append(' ').append(sentences.get(next++));
                }
                add(turn.role(), sentence.toString(), rule);
            }
        }
    }

    public static EpisodeCard card(List<RedactedTurn> turns) {
        return new RuleBasedCardBuilder(turns).card();
    }

    private EpisodeCard card() {
        List<String> constraints = take(
                EpisodeCard.MAX_OTHERS,
                line -> line.role() == Role.USER && !line.error() && isStatementOf(CONSTRAINT, line));
        List<String> decisions =
                take(EpisodeCard.MAX_OTHERS, line -> line.role() != Role.TOOL && isStatementOf(DECISION, line));
        List<String> changes = take(
                EpisodeCard.MAX_OTHERS,
                line -> !line.error() && isStatementOf(CHANGE, line) && ExactDetailExtractor.namesFile(line.text()));
        List<String> details = take(
                EpisodeCard.MAX_DETAILS,
                line -> line.error() || line.text().equals(TOO_LONG) || !covered.containsAll(line.exact()));
        return new EpisodeCard(title(), details, constraints, decisions, changes);
    }

    private String title() {
        return lines.stream()
                .filter(line -> line.role() == Role.USER
                        && isHarmless(line)
                        && !line.text().equals(TOO_LONG))
                .filter(line -> !line.rule() || line.text().length() <= EpisodeCard.TITLE_CHARS)
                .findFirst()
                .map(line -> Sentences.shorten(line.text(), EpisodeCard.TITLE_CHARS))
                .orElse("Work in progress");
    }

    /** Takes the best-ranked matching lines that no other section has taken, and returns them in conversation order. */
    private List<String> take(int most, Predicate<Line> wanted) {
        List<Line> chosen = new ArrayList<>();
        int room = most * EpisodeCard.ITEM_CHARS;
        for (Line line : lines.stream().sorted(BEST_FIRST).toList()) {
            if (chosen.size() < most
                    && line.text().length() <= room
                    && wanted.test(line)
                    && isHarmless(line)
                    && taken.add(line.text())) {
                chosen.add(line);
                room -= line.text().length();
                covered.addAll(line.exact());
            }
        }
        return chosen.stream()
                .sorted(Comparator.comparingInt(Line::position))
                .map(Line::text)
                .toList();
    }

    /**
     * Returns each shortened or whole form in which a stored card may quote this sentence, so that an erasure can find
     * the quote. This includes the forms of version 0.1.0, which cut sentences in the middle of words.
     */
    public static Stream<String> storedForms(String sentence) {
        return Stream.of(sentence, window(sentence), item(sentence))
                .flatMap(item -> Stream.of(
                        item,
                        Sentences.head(item, EpisodeCard.TITLE_CHARS),
                        Sentences.shorten(item, EpisodeCard.TITLE_CHARS)));
    }

    /** Shortens a sentence for the card like {@link #window}, but cuts it at word boundaries. */
    private static String item(String sentence) {
        String window = window(sentence);
        int from = sentence.indexOf(window);
        int to = from + window.length();
        int end = to == sentence.length() ? to : Sentences.wordBoundary(sentence, from, to);
        int space = from == 0 ? -1 : sentence.indexOf(' ', from - 1);
        return sentence.substring(space >= 0 && space < Math.min(end, from + LEAD_IN_CHARS) ? space + 1 : from, end);
    }

    /** Cuts a long sentence down to the part around its first identifier, path or number. */
    private static String window(String sentence) {
        if (sentence.length() <= EpisodeCard.ITEM_CHARS) {
            return sentence;
        }
        int first = ExactDetailExtractor.in(sentence).stream()
                .findFirst()
                .map(sentence::indexOf)
                .orElse(0);
        int start = Math.max(0, Math.min(first - LEAD_IN_CHARS, sentence.length() - EpisodeCard.ITEM_CHARS));
        return Sentences.head(sentence.substring(Sentences.head(sentence, start).length()), EpisodeCard.ITEM_CHARS);
    }

    private static boolean isRule(Role role, CharSequence sentence) {
        return (role == Role.USER && CONSTRAINT.matcher(sentence).find())
                || (role != Role.TOOL && DECISION.matcher(sentence).find());
    }

    /**
     * Adds a sentence as a candidate line. A constraint or decision is never cut, since that could drop an "unless". If
     * it is too long, {@link #TOO_LONG} stands in for it.
     */
    private void add(Role role, String sentence, boolean rule) {
        String text = !rule ? item(sentence) : sentence.length() <= RULE_CHARS ? sentence : TOO_LONG;
        lines.add(new Line(
                lines.size(),
                role,
                text,
                ExactDetailExtractor.in(text),
                ERROR.matcher(text).find(),
                rule));
    }

    private static boolean isStatementOf(Pattern kind, Line line) {
        return !line.text().endsWith("?")
                && !line.text().endsWith("？")
                && kind.matcher(line.text()).find();
    }

    private static boolean isHarmless(Line line) {
        return InjectionDetector.find(line.text()).isEmpty();
    }
}
