package dev.cairn.gateway.console.search;

import dev.cairn.core.archive.Role;
import dev.cairn.gateway.console.Markdown;
import dev.cairn.search.Hit;
import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.search.analysis.Term;
import dev.cairn.search.analysis.TextLanguages;
import io.quarkus.qute.RawString;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Highlights the words of a text that match the query. It splits and stems words in the same way as the search index.
 */
public final class MatchHighlighter {
    /** A tag or an entity of the rendered text, a word, or one character. */
    private static final Pattern UNIT = Pattern.compile(
            "<[^>]*+>|&\\w++;|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]]++|.",
            Pattern.DOTALL);

    private final Set<String> terms;

    public MatchHighlighter(String query) {
        // Leave out the single characters that the analyser takes from a run of Chinese text. They are so common that
        // they would highlight half of any Chinese text.
        terms = Stream.concat(
                        Analyser.terms(query).stream()
                                .filter(term -> term.form() != Term.Form.CHARACTER)
                                .map(Term::text),
                        QueryTerm.of(query).stream().flatMap(term -> term.stems().stream()))
                .collect(Collectors.toSet());
    }

    /** Renders the hit's text as HTML, with the matches marked. */
    public RawString in(Hit hit) {
        String text = hit.text();
        boolean ofTool = hit instanceof Hit.OfTurn turn && turn.role() == Role.TOOL;
        return new RawString(mark(text, ofTool ? Markdown.verbatim(text) : Markdown.linkless(text)));
    }

    String mark(String text, String html) {
        List<String> units =
                UNIT.matcher(html).results().map(MatchResult::group).toList();
        Set<String> stems = Set.copyOf(new TextLanguages(text).stems());
        return IntStream.range(0, units.size())
                .mapToObj(at -> matches(units, at, stems) ? "<mark>" + units.get(at) + "</mark>" : units.get(at))
                .collect(Collectors.joining())
                .replace("</mark><mark>", "");
    }

    private boolean matches(List<String> units, int at, Set<String> stems) {
        String unit = units.get(at);
        if (unit.startsWith("<") || unit.startsWith("&")) {
            return false;
        }
        if (!Analyser.isUnspaced(unit.codePointAt(0))) {
            return QueryTerm.of(unit).stream()
                    .anyMatch(term -> terms.contains(term.text())
                            || term.stems().stream().anyMatch(stem -> stems.contains(stem) && terms.contains(stem)));
        }
        return terms.contains(unit)
                || (at > 0 && terms.contains(units.get(at - 1) + unit))
                || (at + 1 < units.size() && terms.contains(unit + units.get(at + 1)));
    }
}
