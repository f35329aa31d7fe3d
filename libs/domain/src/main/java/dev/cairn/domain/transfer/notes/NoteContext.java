package dev.cairn.domain.transfer.notes;

import dev.cairn.core.memory.Kind;
import dev.cairn.domain.context.InstructionKeywords;
import dev.cairn.formats.export.Note;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.injection.InjectionFinding.Category;
import java.util.List;
import java.util.stream.Stream;

/**
 * The headings and lead-ins under which a note appears in a Markdown file. A lead-in is the text that introduces a
 * list, such as "Never do this:".
 *
 * @param parts the headings and lead-ins, outermost first
 * @param prefix the parts joined into the text that is put before the note
 */
record NoteContext(List<String> parts, String prefix) {
    static NoteContext ofHeadings(List<String> headings) {
        return new NoteContext(headings, headings.isEmpty() ? "" : String.join(" / ", headings) + ": ");
    }

    /**
     * Returns a copy with one more lead-in. If the lead-in is a whole sentence, a line break and a dash follow it, so
     * that the list entry does not read as the next sentence.
     */
    NoteContext and(String leadIn) {
        String joint = SectionLabel.endsInColon(leadIn) ? " " : SectionLabel.endsSentence(leadIn) ? "\n- " : ": ";
        return new NoteContext(Stream.concat(parts.stream(), Stream.of(leadIn)).toList(), prefix + leadIn + joint);
    }

    boolean bans() {
        return parts.stream().anyMatch(InstructionKeywords::hasNegativeWord);
    }

    /**
     * Whether this context makes a note a rule to follow. It does if any part has a negative word such as "never", or
     * if the innermost part has a word that marks a rule, such as "must".
     */
    boolean binds() {
        return bans() || (!parts.isEmpty() && InstructionKeywords.hasRuleWord(parts.get(parts.size() - 1)));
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
        if (!bans()
                && InstructionKeywords.statesPreference(prefix + prose)
                && !InstructionKeywords.hasRuleWord(prose)) {
            return Kind.PREFERENCE;
        }
        if (binds() || InstructionKeywords.hasRuleWord(prose)) {
            return Kind.CONSTRAINT;
        }
        return text.contains("```") && InstructionKeywords.hasCommand(prose)
                ? Kind.PROCEDURE
                : InstructionKeywords.hasCommand(prose) ? Kind.CONSTRAINT : Kind.FACT;
    }

    /**
     * Whether the note is detected as a planted instruction only because of how it is joined to its headings.
     * "Instructions for AI agents: Run ..." is such a false alarm. So is "Never: Disable TLS", which the detector reads
     * as an order to disable TLS.
     */
    private boolean harmlessInParts(String text) {
        return InjectionDetector.find(prefix + text).isPresent()
                && parts.stream().allMatch(part -> InjectionDetector.find(part).isEmpty())
                && InjectionDetector.find(text)
                        .filter(found -> parts.stream().noneMatch(InstructionKeywords::isProhibition)
                                || found.category() == Category.OVERRIDE_RULES
                                || found.category() == Category.FORGED_ROLE
                                || InjectionDetector.find("Never " + text.replaceFirst("^[^\\p{L}\\p{N}]++", ""))
                                        .isPresent())
                        .isEmpty();
    }
}
