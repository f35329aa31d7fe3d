package dev.cairn.domain.transfer.notes;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.text.RuleKeywords;
import dev.cairn.formats.export.Note;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.injection.InjectionFinding.Category;
import java.util.List;
import java.util.stream.Stream;

/**
 * What introduces a note: its headings, then its lead-ins.
 *
 * @param prefix the parts as they are put before the note
 */
record NoteContext(List<String> parts, String prefix) {
    static NoteContext ofHeadings(List<String> headings) {
        return new NoteContext(headings, headings.isEmpty() ? "" : String.join(" / ", headings) + ": ");
    }

    /** A whole sentence keeps the list's dash after it, or the entry would read as the next sentence. */
    NoteContext and(String leadIn) {
        String joint = SectionLabel.endsInColon(leadIn) ? " " : SectionLabel.endsSentence(leadIn) ? "\n- " : ": ";
        return new NoteContext(Stream.concat(parts.stream(), Stream.of(leadIn)).toList(), prefix + leadIn + joint);
    }

    boolean bans() {
        return parts.stream().anyMatch(RuleKeywords::hasNegativeWord);
    }

    /** Whether a heading makes a rule of the note. "Guidelines" in a title does not, for a note three headings below it. */
    boolean binds() {
        return bans() || (!parts.isEmpty() && RuleKeywords.hasRuleWord(parts.get(parts.size() - 1)));
    }

    /** Under a short "Rules", numbers do not make steps. */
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
     * Checks each heading and the note separately. Joined, the gate would read "Instructions for AI agents: Run ..." as
     * a planted instruction, and "Never: Disable TLS" as an order.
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
