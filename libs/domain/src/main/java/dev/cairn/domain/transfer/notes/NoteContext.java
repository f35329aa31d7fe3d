package dev.cairn.domain.transfer.notes;

import dev.cairn.core.memory.Kind;
import dev.cairn.domain.context.RuleKeywords;
import dev.cairn.formats.export.Note;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.injection.InjectionFinding.Category;
import java.util.List;
import java.util.stream.Stream;

/**
 * The headings and lead-in sentences under which a note appears in a Markdown file.
 *
 * @param prefix the parts joined into the text that is put before the note
 */
record NoteContext(List<String> parts, String prefix) {
    static NoteContext ofHeadings(List<String> headings) {
        return new NoteContext(headings, headings.isEmpty() ? "" : String.join(" / ", headings) + ": ");
    }

    /** Adds a lead-in. After a whole sentence the list's dash is kept, or the entry would read as the next sentence. */
    NoteContext and(String leadIn) {
        String joint = SectionLabel.endsInColon(leadIn) ? " " : SectionLabel.endsSentence(leadIn) ? "\n- " : ": ";
        return new NoteContext(Stream.concat(parts.stream(), Stream.of(leadIn)).toList(), prefix + leadIn + joint);
    }

    boolean bans() {
        return parts.stream().anyMatch(RuleKeywords::hasNegativeWord);
    }

    /** Whether the headings make the note a rule. Apart from prohibitions, only the nearest heading counts. */
    boolean binds() {
        return bans() || (!parts.isEmpty() && RuleKeywords.hasRuleWord(parts.get(parts.size() - 1)));
    }

    /**
     * Whether a numbered list here holds separate rules and not steps, as it does under a short heading like "Rules".
     */
    boolean listsRules() {
        return bans() || (binds() && parts.get(parts.size() - 1).length() <= 30);
    }

    Note note(int line, String text, boolean steps, List<String> refs) {
        return new Note(
                line,
                prefix + text,
                prefix,
                steps ? Kind.PROCEDURE : kindOf(text),
                bans(),
                harmlessInParts(text),
                refs);
    }

    private Kind kindOf(String text) {
        String prose = text.replaceAll("(?s)```.*?```|`[^`\n]*+`", "`code`");
        if (!bans() && RuleKeywords.statesPreference(prefix + prose) && !RuleKeywords.hasRuleWord(prose)) {
            return Kind.PREFERENCE;
        }
        if (binds() || RuleKeywords.hasRuleWord(prose)) {
            return Kind.CONSTRAINT;
        }
        return text.contains("```") && RuleKeywords.hasCommand(prose)
                ? Kind.PROCEDURE
                : RuleKeywords.hasCommand(prose) ? Kind.CONSTRAINT : Kind.FACT;
    }

    /**
     * Whether the note looks like prompt injection only when joined to its headings. Screening would misread
     * "Instructions for AI agents: Run ..." as an injection, and "Never: Disable TLS" as an order.
     */
    private boolean harmlessInParts(String text) {
        return InjectionDetector.find(prefix + text).isPresent()
                && parts.stream().allMatch(part -> InjectionDetector.find(part).isEmpty())
                && InjectionDetector.find(text)
                        .filter(found -> parts.stream().noneMatch(RuleKeywords::isProhibition)
                                || found.category() == Category.OVERRIDE_RULES
                                || found.category() == Category.FORGED_ROLE
                                || InjectionDetector.find("Never " + text.replaceFirst("^[^\\p{L}\\p{N}]++", ""))
                                        .isPresent())
                        .isEmpty();
    }
}
