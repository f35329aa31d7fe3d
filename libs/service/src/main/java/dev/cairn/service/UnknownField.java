package dev.cairn.service;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.LetterPairs;
import dev.cairn.core.text.Sentences;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Words the refusal of a name that a route does not know. */
public final class UnknownField {
    private static final int SHOWN_CHARS = 60;

    /** What other memory servers call the parts of a scope. */
    private static final Set<String> OWNERS = Set.of("user_id", "userId", "user", "agent_id", "agentId");

    private UnknownField() {}

    /** {@code within} is the path to the object that holds the name. */
    public static CairnException of(String what, String within, String name, Collection<String> known) {
        String shown = Sentences.head(CleanText.of(name), SHOWN_CHARS);
        List<String> names = known.stream().sorted().toList();
        String advice = OWNERS.contains(name) && known.contains("scope")
                ? " The nearest known one is scope, as in user:42."
                : names.stream()
                        .max(Comparator.comparingDouble(other -> LetterPairs.likeness(shown, other)))
                        .map(nearest -> " The nearest known one is " + nearest + ".")
                        .orElse("");
        return CairnException.invalid(
                "unknown_field", "This route has no " + what + " " + within + shown + "." + advice);
    }
}
