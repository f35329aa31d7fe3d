package dev.cairn.gateway.console.search;

import dev.cairn.gateway.console.TextPiece;
import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.search.analysis.Term;
import dev.cairn.search.analysis.TextLanguages;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Marks the words of a text that share a term with the query, by the analyser that the index uses. */
public final class MatchHighlighter {
    private static final Pattern UNIT = Pattern.compile(
            "[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]]++|.",
            Pattern.DOTALL);

    private final Set<String> terms;

    public MatchHighlighter(String query) {
        // Single characters out of a longer run would mark half of any Chinese text.
        terms = Stream.concat(
                        Analyser.terms(query).stream()
                                .filter(term -> term.form() != Term.Form.CHARACTER)
                                .map(Term::text),
                        QueryTerm.of(query).stream().flatMap(term -> term.stems().stream()))
                .collect(Collectors.toSet());
    }

    public List<TextPiece> in(String text) {
        List<String> units =
                UNIT.matcher(text).results().map(MatchResult::group).toList();
        Set<String> stems = Set.copyOf(new TextLanguages(text).stems());
        List<TextPiece> pieces = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        boolean marking = false;
        for (int i = 0; i <= units.size(); i++) {
            boolean marked = i < units.size() && matches(units, i, stems);
            if ((marked != marking || i == units.size()) && !run.isEmpty()) {
                pieces.add(new TextPiece(run.toString(), marking ? TextPiece.Look.MATCH : TextPiece.Look.PLAIN));
                run.setLength(0);
            }
            marking = marked;
            run.append(i < units.size() ? units.get(i) : "");
        }
        return pieces;
    }

    private boolean matches(List<String> units, int at, Set<String> stems) {
        String unit = units.get(at);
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
