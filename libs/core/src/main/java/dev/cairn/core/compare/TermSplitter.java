package dev.cairn.core.compare;

import dev.cairn.core.compare.ComparedTerm.Casing;
import dev.cairn.core.compare.ComparedTerm.Role;
import dev.cairn.core.text.BundledFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits a text into {@link ComparedTerm}s. Symbols inside a word stay with it, as in C++, C#, 1.5 and -5. */
public final class TermSplitter {
    private static final String LETTER = "[\\p{L}\\p{N}\\p{M}_&&[^\\p{IsHan}\\p{IsHiragana}]]";
    private static final Pattern PIECE =
            Pattern.compile(NumberWords.CHINESE + "|使用|个月|小时|分钟|[没沒]有|不要|禁止|除[了非外]|以外|ない|ません|なかった|\\p{IsHan}|'s\\b"
                    + "|\\d{1,3}(?:,\\d{3})++(?![\\d.]\\d|\\d)"
                    + "|(?:(?<!" + LETTER + ")[-+.~/$]{1,3})?" + LETTER
                    + "++(?:(?:[-./@]|(?<=\\d)[:,](?=\\d)|'(?!s\\b))" + LETTER + "++)*+[+#%]*+|!=|\\S");
    private static final Pattern IDENTIFIER = Pattern.compile("[-~$].*|.*[\\d_./@+#].*|.+\\p{Lu}.*");
    /** Matches flags, paths and variables, which are case-sensitive. */
    private static final Pattern CODE = Pattern.compile("[-~$.].*|.*[_/].*");

    private static final int LONGEST_UNIT = 4;
    private static final Set<String> NEGATIONS =
            words(String.join(" ", BundledFiles.lines(TermSplitter.class, "negations.txt")));
    private static final Set<String> PREPOSITIONS =
            words("in on at for from to by with over under before after during of than into since until and or");
    private static final Set<String> BE = words("is are am");
    private static final Set<String> SILENT = words("a an the 's ` 的");

    /**
     * These are ordinary words even when capitalized at the start of a sentence. Any other word there may be a name.
     */
    static final Set<String> COMMON = words(
            "i we you he she they it this that these our my their his her all every each some there user team"
                    + " always only please use run prefer like love hate keep make set add avoid enable disable allow deny deploy test build write read"
                    + " speak know support need want require include own release meeting backup log code production staging service server project if when whenever unless while because");

    private TermSplitter() {}

    public static List<ComparedTerm> of(String text) {
        String expanded = WordingNormalizer.of(text).replace('、', ',');
        List<MatchResult> pieces = PIECE.matcher(expanded).results().toList();
        boolean chinese = text.codePoints().anyMatch(Character::isIdeographic);
        boolean inBackticks = false;
        List<ComparedTerm> terms = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            String piece = pieces.get(i).group();
            String next = i + 1 < pieces.size() ? pieces.get(i + 1).group() : "";
            boolean first = i == 0 || ".!?".contains(pieces.get(i - 1).group());
            boolean afterNumber = i > 0 && terms.get(i - 1).role() == Role.NUMBER;
            inBackticks ^= piece.equals("`");
            ComparedTerm term = NumberWords.unitOf(piece)
                    .filter(unit -> afterNumber)
                    .map(unit -> new ComparedTerm(unit, Role.UNIT))
                    .orElseGet(() -> term(piece, next, first, chinese));
            boolean exact = inBackticks
                    || piece.chars().anyMatch(Character::isDigit)
                    || (afterNumber && piece.length() <= LONGEST_UNIT && !term.isGrammar());
            Casing casing = exact ? Casing.EXACT : first ? Casing.OPENING : Casing.WORD;
            terms.add(new ComparedTerm(term.text(), term.role(), written(term, pieces.get(i), expanded), casing));
        }
        return terms;
    }

    /**
     * Returns the term's {@link ComparedTerm#written} spelling. For a symbol, that includes the spaces around it, which
     * matter in "rm * .log". For a word with a standard equivalent, it is that equivalent: "2" for "two".
     */
    private static String written(ComparedTerm term, MatchResult piece, String text) {
        if (term.isSymbol() && term.role() != Role.SILENT) {
            return (text.startsWith(" ", piece.start() - 1) ? " " : "")
                    + piece.group()
                    + (text.startsWith(" ", piece.end()) ? " " : "");
        }
        String word = piece.group().toLowerCase(Locale.ROOT);
        boolean spelled = switch (term.role()) {
            case WORD, NAME -> term.is(word) || term.is(piece.group()) || Inflections.isRegularPlural(word);
            case NUMBER -> term.is(word) && !Character.isLetter(word.charAt(0));
            default -> false;
        };
        return spelled ? piece.group() : term.text();
    }

    public static boolean isException(ComparedTerm term) {
        return NEGATIONS.contains(term.text() + "*");
    }

    private static ComparedTerm term(String piece, String next, boolean first, boolean chinese) {
        String word = piece.toLowerCase(Locale.ROOT);
        if (word.equals("a") && !isArticle(piece, next, first)) {
            return new ComparedTerm(word, Role.NAME);
        }
        if (SILENT.contains(word)) {
            return new ComparedTerm(word, Role.SILENT);
        }
        if (word.startsWith("않") || NEGATIONS.contains(word) || NEGATIONS.contains(word + "*")) {
            return new ComparedTerm(word.equals("never") ? "not" : word, Role.NEGATION);
        }
        if (BE.contains(word) && !(word.equals("am") && !next.endsWith("ing"))) {
            return new ComparedTerm("is", Role.BE);
        }
        if (PREPOSITIONS.contains(word)) {
            return new ComparedTerm(word, Role.PREPOSITION);
        }
        if (word.equals("each") && !next.equals("other")) {
            return new ComparedTerm("every", Role.WORD);
        }
        Optional<String> number = NumberWords.valueOf(piece);
        if (number.isPresent()) {
            return new ComparedTerm(number.get(), Role.NUMBER);
        }
        if (Character.isIdeographic(piece.codePointAt(0))
                || Character.UnicodeScript.of(piece.codePointAt(0)) == Character.UnicodeScript.HIRAGANA) {
            return new ComparedTerm(word.equals("使用") ? "用" : word, Role.WORD);
        }
        boolean capital = Character.isUpperCase(piece.charAt(0));
        boolean identifier = piece.length() > 1 && IDENTIFIER.matcher(piece).matches();
        if (identifier
                || (capital && !first && !word.equals("i"))
                || (chinese && Character.isLetter(piece.charAt(0)))) {
            return new ComparedTerm(CODE.matcher(piece).matches() ? piece : word, Role.NAME);
        }
        String base = Inflections.plain(word);
        return capital && !COMMON.contains(base)
                ? new ComparedTerm(word, Role.NAME)
                : new ComparedTerm(base, Role.WORD);
    }

    /** Whether an "a" is the article, and not a label as in "plan A" or "A over B". */
    private static boolean isArticle(String piece, String next, boolean first) {
        boolean beforeNoun = !next.isEmpty()
                && Character.isLetterOrDigit(next.charAt(0))
                && !PREPOSITIONS.contains(next)
                && !BE.contains(next);
        return beforeNoun && (first || piece.equals("a"));
    }

    static Set<String> words(String spaced) {
        return Set.of(spaced.split(" "));
    }
}
