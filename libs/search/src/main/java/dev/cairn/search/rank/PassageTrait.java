package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.Sentences;
import dev.cairn.models.statements.SentenceClassifier;
import dev.cairn.search.analysis.TextLanguages;
import dev.cairn.store.index.FollowUpRepository.TraitBits;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A feature of a passage's wording that ranking uses. Each is detected at indexing time and stored as a bit, so that
 * ranking need not read any text.
 */
public enum PassageTrait {
    ENDS_IN_QUESTION(1, "[?？]\\z"),
    HOLDS_QUESTION(2, "\\?(?:\\s|\\z)|？"),
    /** The passage is in the first person. */
    FIRST_PERSON(4, "\\b(?:i|my|me|we|our)\\b|我"),
    /** The passage mentions a date or a time. */
    DATED(
            8,
            "\\b(?:yesterday|today|tomorrow|tonight|ago|last|next|recently|since|years?|months?|weeks?|weekend"
                    + "|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|(?-i:May)|june|july|august"
                    + "|september|october|november|december|\\d{4}-\\d\\d-\\d\\d)\\b"
                    + "|[昨今明前][天年晚]|去年|最近|[上下本这]个?[周月]|(?:周|星期)[一二三四五六日末]|[\\d一二三四五六七八九十] ?[年月]"),
    /** The passage mentions unfinished work. */
    OPEN(
            128,
            "\\b(?:todo|to-do|not yet|(?:n't|not) (?:\\w+ ){1,5}yet|still (?:needs?|open|to|missing|fail\\w*|have to|owe)|remind me|waiting (?:on|for)"
                    + "|follow.?up|next (?:week|time|sprint|session)|i (?:owe|promised)|left to do|for later|later on|unfinished"
                    + "|postponed?|come back to|(?:have|has)(?:n't| not) (?:been )?(?:done|written|started|added))\\b"
                    + "|还没|尚未|待办|回头|下次|以后再|到时候|答应|别忘|提醒我|先记|记一下|没做完"),
    /** The passage lists alternatives by number or letter. */
    OPTIONS(256, "(?m)(?:^\\W{0,4}|[.:;。：；] ?|option |方案 ?)(?:2|(?-i:B)|(?<=^|\\()b)[.):：、*]"),
    /** The passage begins by picking an option, as in "2" or "yeah B". */
    CHOICE(
            512,
            "\\A(?:\\p{L}{1,6}[ ,，]{0,2}){0,2}?(?<![a-z])(?:[1-4bc]|(?-i:A)(?! [a-z])|a(?=[.,]|\\z))(?![a-z\\d%:]|[.,]\\d)"),
    /** The passage is neither in English nor in Chinese. */
    OTHER_LANGUAGE(1024, passage -> new TextLanguages(passage).isOtherLanguage()),
    /** The user states a rule, a preference or a decision. */
    LASTING(2048, passage -> false),
    /** The user turns something down. */
    REFUSAL(4096, passage -> false);

    /**
     * A user's passage is {@link #LASTING} if {@link SentenceClassifier} gives any of its sentences at least this
     * probability of being so. {@link #LIKELY_OPEN} does the same for {@link #OPEN}.
     */
    private static final double LIKELY_LASTING = 0.35;

    private static final double LIKELY_OPEN = 0.35;

    private static final Pattern SAYS_NO = Pattern.compile(
            "\\b(?:no|nope|nah|without|rather not|absolutely not)\\b|(?:^|[，。,；\\s])[不别]|不[要用做]",
            Pattern.CASE_INSENSITIVE);

    /**
     * The offset of the three bits that hold a tool call's {@link ToolCallLabel}. They store its position in {@link #NOTES}
     * plus one, so that zero means none.
     */
    private static final int NOTE_SHIFT = 4;

    private static final int NOTE_MASK = 7;
    private static final List<ToolCallLabel> NOTES = Arrays.asList(
            ToolCallLabel.RAN, ToolCallLabel.FAILED, ToolCallLabel.EDITED, ToolCallLabel.TODO, ToolCallLabel.USED);

    private final int bit;

    @SuppressWarnings("ImmutableEnumChecker") // Holds no state.
    private final Predicate<String> shownBy;

    PassageTrait(int bit, String regex) {
        this(bit, Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asPredicate());
    }

    PassageTrait(int bit, Predicate<String> shownBy) {
        this.bit = bit;
        this.shownBy = shownBy;
    }

    public static int bitsOf(Role role, String passage) {
        int bits = 0;
        for (PassageTrait trait : values()) {
            bits |= trait.shownBy.test(passage) ? trait.bit : 0;
        }
        return role == Role.USER ? bits | bitsOfStatements(passage) : bits;
    }

    private static int bitsOfStatements(String passage) {
        int bits = 0;
        for (String sentence : Sentences.of(passage)) {
            SentenceClassifier.Chances chances = SentenceClassifier.score(sentence);
            bits |= chances.lasting() >= LIKELY_LASTING ? LASTING.bit : 0;
            bits |= chances.open() >= LIKELY_OPEN ? OPEN.bit : 0;
        }
        Matcher no = SAYS_NO.matcher(passage);
        return no.find() && (no.start() == 0 || LASTING.isIn(bits)) ? bits | REFUSAL.bit : bits;
    }

    /**
     * Returns the bits for the turn's {@link ToolCallLabel} if the passage at {@code start} is in a tool call's summary
     * line, such as "[ran] make test". Returns 0 for any other passage.
     */
    public static int bitsOfNote(Turn turn, int start) {
        ToolCallLabel note = turn.role() == Role.TOOL && start < ToolCallLabel.outputStart(turn.text())
                ? ToolCallLabel.of(turn.text())
                : null;
        return bitsOf(note);
    }

    private static int bitsOf(@Nullable ToolCallLabel note) {
        return (NOTES.indexOf(note) + 1) << NOTE_SHIFT;
    }

    /** Decodes the kind of a tool call's summary line. Returns null for any other passage. */
    public static @Nullable ToolCallLabel noteIn(int bits) {
        int number = (bits >> NOTE_SHIFT) & NOTE_MASK;
        return number == 0 ? null : NOTES.get(number - 1);
    }

    /**
     * Returns the bits that the SQL in {@code FollowUpRepository} tests. They are passed in because the store module
     * cannot depend on this enum.
     */
    static TraitBits followUpBits() {
        return new TraitBits(NOTE_MASK << NOTE_SHIFT, bitsOf(ToolCallLabel.EDITED), OTHER_LANGUAGE.bit);
    }

    public int bit() {
        return bit;
    }

    public boolean isIn(int bits) {
        return (bits & bit) != 0;
    }
}
