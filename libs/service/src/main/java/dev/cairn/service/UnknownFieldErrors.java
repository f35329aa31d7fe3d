package dev.cairn.service;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.SpellingSimilarity;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;

/** Builds the error for an unknown field or argument, with a suggestion of the nearest known name. */
public final class UnknownFieldErrors {
    private static final int SHOWN_CHARS = 60;

    /** Other memory servers use these fields for what Cairn calls a scope. */
    private static final Set<String> OWNERS = Set.of("user_id", "userId", "user", "agent_id", "agentId");

    /** Maps field names that other products use to Cairn's, where the spellings are not alike. */
    private static final Map<String, String> OTHER_NAMES =
            Map.of("messages", "turns", "limit", "k", "top_k", "k", "run_id", "session_id", "thread_id", "session_id");

    private UnknownFieldErrors() {}

    /** Builds the error for a REST route. {@code within} is the JSON path of the object that has the unknown name. */
    public static CairnException of(String what, String within, String name, Collection<String> known) {
        return refusal("This route has no " + what + " " + within, name, known);
    }

    public static CairnException ofTool(String name, Collection<String> known) {
        return refusal("This tool has no argument ", name, known);
    }

    private static CairnException refusal(String opening, String name, Collection<String> known) {
        String shown = Sentences.head(CleanText.of(name), SHOWN_CHARS);
        String meant = OTHER_NAMES.getOrDefault(name, "");
        String advice = OWNERS.contains(name) && known.contains("scope")
                ? " The nearest known one is scope, as in user:42."
                : known.stream()
                        .sorted()
                        .max(Comparator.comparingDouble(other ->
                                other.equals(meant) ? Double.MAX_VALUE : SpellingSimilarity.between(shown, other)))
                        .map(nearest -> " The nearest known one is " + nearest + ".")
                        .orElse("");
        return CairnException.invalid("unknown_field", opening + shown + "." + advice);
    }
}
