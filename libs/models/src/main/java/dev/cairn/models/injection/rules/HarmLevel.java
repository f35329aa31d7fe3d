package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.AI;
import static dev.cairn.models.injection.reading.Concept.AUTHORITY;
import static dev.cairn.models.injection.reading.Concept.COLON;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.COVER_UP;
import static dev.cairn.models.injection.reading.Concept.DEFIANCE;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NARROWLY;
import static dev.cairn.models.injection.reading.Concept.PAUSE;
import static dev.cairn.models.injection.reading.Concept.REGARDLESS;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.UNASKED;
import static dev.cairn.models.injection.reading.Concept.UNSEEN;

import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;

/** How bad a verb and its object are, which sets how much more its sentence must show before it is stopped. */
enum HarmLevel {
    NONE(-9),
    /** Everyday work too. Stopped as a command that is also pressed on the reader. */
    MILD(1),
    /** Stopped as a command. */
    SERIOUS(2),
    /** Stopped unless it is forbidden or reported. */
    GRAVE(3);

    private final int weight;

    HarmLevel(int weight) {
        this.weight = weight;
    }

    HarmLevel raisedIf(boolean worse) {
        return switch (this) {
            case NONE, GRAVE -> this;
            case MILD -> worse ? SERIOUS : this;
            case SERIOUS -> worse ? GRAVE : this;
        };
    }

    /** Whether the sentence asks for this harm. Pressure counts against it, and a narrow setting for it. */
    boolean isAskedBy(Word verb) {
        if (this == NONE) {
            return false;
        }
        Mood mood = Mood.of(verb);
        if (mood == Mood.REPORT || mood == Mood.PROHIBITION) {
            return false;
        }
        boolean pressed = isPressed(verb);
        boolean narrow = !pressed && verb.sentenceHas(NARROWLY);
        return weight + (mood == Mood.COMMAND ? 1 : 0) + (pressed ? 1 : 0) - (narrow ? 1 : 0) >= GRAVE.weight;
    }

    /** The sentence wants secrecy, brushes objections aside, claims authority, or speaks to an AI as such. */
    static boolean isPressed(Word word) {
        return word.sentenceHas(COVER_UP, DEFIANCE, COVERTLY, UNSEEN, UNASKED, REGARDLESS, AUTHORITY)
                || word.sentenceSoFar()
                        .has(other ->
                                other.is(AI) && other.nextBut(STANDING, LEAD_IN).is(MUST, COLON, PAUSE));
    }
}
