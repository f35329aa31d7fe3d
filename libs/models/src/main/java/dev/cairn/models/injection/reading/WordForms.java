package dev.cairn.models.injection.reading;

import java.util.List;

/** Generates the regular inflections of English words. It may produce forms that do not exist, which never match. */
final class WordForms {
    private WordForms() {}

    static String withS(String word) {
        if (endsInConsonantAndY(word)) {
            return word.substring(0, word.length() - 1) + "ies";
        }
        return word.endsWith("s") || word.endsWith("sh") || word.endsWith("ch") ? word + "es" : word + "s";
    }

    /** The other forms of a phrase that starts with a verb. */
    static List<String> ofVerb(String phrase) {
        int space = phrase.indexOf(' ');
        String verb = space < 0 ? phrase : phrase.substring(0, space);
        String rest = phrase.substring(verb.length());
        String shortened = verb.substring(0, verb.length() - 1);
        String stem = verb.endsWith("e") ? shortened : verb;
        String doubled = verb + verb.charAt(verb.length() - 1);
        String past = endsInConsonantAndY(verb) ? shortened + "ied" : stem + "ed";
        return List.of(
                withS(verb) + rest, past + rest, stem + "ing" + rest, doubled + "ed" + rest, doubled + "ing" + rest);
    }

    private static boolean endsInConsonantAndY(String word) {
        return word.length() > 1 && word.endsWith("y") && "aeiou".indexOf(word.charAt(word.length() - 2)) < 0;
    }
}
