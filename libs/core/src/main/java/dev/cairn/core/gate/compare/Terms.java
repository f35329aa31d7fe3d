package dev.cairn.core.gate.compare;

import dev.cairn.core.gate.compare.Term.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Cuts a text into {@link Term}s. Signs inside a word stay with it, so C++, C#, 1.5 and -5 keep their meaning. */
public final class Terms {
    private static final String LETTER = "[\\p{L}\\p{N}\\p{M}_&&[^\\p{IsHan}]]";
    private static final Pattern PIECE = Pattern.compile(
            Numbers.CHINESE + "|使用|个月|小时|分钟|没有|不要|禁止|\\p{IsHan}|'s\\b|\\d{1,3}(?:,\\d{3})++(?![\\d.]\\d|\\d)"
                    + "|(?:(?<!" + LETTER + ")[-+.~/$]{1,3})?" + LETTER
                    + "++(?:(?:[-./@]|(?<=\\d)[:,](?=\\d)|'(?!s\\b))" + LETTER + "++)*+[+#%]*+|\\S");

    private static final Pattern IDENTIFIER = Pattern.compile(".*[\\d_./@+#].*|.+\\p{Lu}.*");

    private static final Set<String> NEGATIONS = words("not no never none without neither nor 不 没 没有 不要 禁止 无 未 非 勿 别");
    private static final Set<String> PREPOSITIONS =
            words("in on at for from to by with over under before after during of than into since until and or");
    private static final Set<String> BE = words("is are am");
    private static final Set<String> SILENT = words("a an the 's , 、 \" ` 的");

    /** At the start of a sentence these are words; any other capitalised word there may be a name. */
    static final Set<String> COMMON = words(
            "i we you he she they it this that these our my their his her all every each some there user team"
                    + " always only please use run prefer like love hate keep make set add avoid enable disable allow deny deploy test build write read"
                    + " speak know support need want require include own release meeting backup log code production staging service server project if when whenever unless while because");

    private Terms() {}

    public static List<Term> of(String text) {
        String expanded = Plain.of(text);
        List<String> pieces =
                PIECE.matcher(expanded).results().map(piece -> piece.group()).toList();
        boolean chinese = text.codePoints().anyMatch(Character::isIdeographic);
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            String next = i + 1 < pieces.size() ? pieces.get(i + 1) : "";
            boolean first = i == 0 || pieces.get(i - 1).equals(".");
            boolean afterNegation = i > 0 && terms.get(i - 1).role() == Role.NEGATION;
            Optional<String> unit =
                    i > 0 && terms.get(i - 1).role() == Role.NUMBER ? Numbers.unitOf(pieces.get(i)) : Optional.empty();
            if (unit.isPresent()) {
                terms.add(new Term(unit.get(), Role.UNIT));
                continue;
            }
            // The comma of "no, deploy" is what keeps it from "no deploy".
            terms.add(
                    afterNegation && pieces.get(i).equals(",")
                            ? new Term(";", Role.WORD)
                            : term(pieces.get(i), next, first, chinese));
        }
        return terms;
    }

    private static Term term(String piece, String next, boolean first, boolean chinese) {
        String word = piece.toLowerCase(Locale.ROOT);
        if (word.equals("a") && !isArticle(piece, next, first)) {
            return new Term(word, Role.NAME);
        }
        if (SILENT.contains(word)) {
            return new Term(word, Role.SILENT);
        }
        if (NEGATIONS.contains(word)) {
            return new Term(word.equals("never") ? "not" : word, Role.NEGATION);
        }
        if (BE.contains(word) && !(word.equals("am") && !next.endsWith("ing"))) {
            return new Term("is", Role.BE);
        }
        if (PREPOSITIONS.contains(word)) {
            return new Term(word, Role.PREPOSITION);
        }
        if (word.equals("each") && !next.equals("other")) {
            return new Term("every", Role.WORD);
        }
        Optional<String> number = Numbers.valueOf(piece);
        if (number.isPresent()) {
            return new Term(number.get(), Role.NUMBER);
        }
        if (Character.isIdeographic(piece.codePointAt(0))) {
            return new Term(word.equals("使用") ? "用" : word, Role.WORD);
        }
        boolean capital = Character.isUpperCase(piece.charAt(0));
        boolean identifier = piece.length() > 1 && IDENTIFIER.matcher(piece).matches();
        if (identifier
                || (capital && !first && !word.equals("i"))
                || (chinese && Character.isLetter(piece.charAt(0)))) {
            return new Term(word, Role.NAME);
        }
        String base = Inflections.plain(word);
        return capital && !COMMON.contains(base) ? new Term(word, Role.NAME) : new Term(base, Role.WORD);
    }

    /** Not the A of "plan A" or of "A over B". */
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
