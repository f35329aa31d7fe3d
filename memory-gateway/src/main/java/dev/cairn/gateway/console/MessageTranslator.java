package dev.cairn.gateway.console;

import dev.cairn.core.text.BundledFiles;
import io.quarkus.arc.Arc;
import io.quarkus.qute.TemplateExtension;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rewords and translates the server's English messages for the console. Many messages, such as the reason for a review,
 * are stored as finished text with no key to look up. So each sentence is matched against the patterns in
 * {@code console/explanations.txt}, and is left unchanged if none matches.
 */
final class MessageTranslator {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.)\\s+");
    private static final Pattern VALUE = Pattern.compile("\\{(\\*?)(\\d)}");
    private static final List<Wording> WORDINGS = BundledFiles.text(
                    MessageTranslator.class, "/console/explanations.txt")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(Wording::of)
            .toList();

    private record Wording(Pattern said, String english, String chinese) {
        static Wording of(String line) {
            String[] columns = line.split("\\|", -1);
            String pattern = Pattern.quote(columns[0].strip()).replace("{}", "\\E(.+?)\\Q");
            return new Wording(Pattern.compile(pattern), columns[1].strip(), columns[2].strip());
        }
    }

    private MessageTranslator() {}

    /** Templates call this as {@code {reason.explained}}. */
    @TemplateExtension
    static String explained(String text) {
        return in(Arc.container().instance(ConsoleRequest.class).get().language(), text);
    }

    static String in(ConsoleLanguage language, String text) {
        return SENTENCE_END
                .splitAsStream(text.strip())
                .map(sentence -> reword(language, sentence))
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "))
                .replace("。 ", "。");
    }

    private static String reword(ConsoleLanguage language, String part) {
        for (Wording wording : WORDINGS) {
            Matcher said = wording.said().matcher(part);
            // A whole sentence may match only a pattern that ends in a full stop, and a phrase only one that does not.
            // Otherwise a pattern such as "{} and {}" would match whole sentences.
            if (part.endsWith(".") == wording.said().pattern().endsWith(".\\E") && said.matches()) {
                String words = language == ConsoleLanguage.ZH ? wording.chinese() : wording.english();
                if (words.isEmpty()) {
                    return part;
                }
                return words.equals("-")
                        ? ""
                        : VALUE.matcher(words).replaceAll(value -> {
                            String found = said.group(Integer.parseInt(value.group(2)));
                            return Matcher.quoteReplacement(value.group(1).isEmpty() ? found : reword(language, found));
                        });
            }
        }
        return part;
    }
}
