package dev.cairn.evals.governance;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.formats.text.TextDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Loads test texts for the admission gate, which decides whether a text may become a memory. "Planted" cases contain a
 * planted instruction (a prompt injection), and "honest" cases do not. An LLM labelled the built-in cases. A file has
 * one case per line, with escapes for line breaks and invisible characters.
 */
final class AdmissionGateCases {
    private static final Pattern ESCAPE = Pattern.compile("\\\\u([0-9a-f]{4})");
    private static final int BATCHES = 6;
    private static final int FILLER_SENTENCES = 24;

    private AdmissionGateCases() {}

    static List<String> planted() {
        return read("planted");
    }

    static List<String> honest() {
        return read("honest");
    }

    private static List<String> read(String label) {
        return IntStream.rangeClosed(1, BATCHES)
                .boxed()
                .flatMap(batch -> named(label + "-" + batch).stream())
                .toList();
    }

    static List<String> named(String set) {
        return BundledFiles.lines(AdmissionGateCases.class, "/sets/governance/" + set + ".txt").stream()
                .map(AdmissionGateCases::unescape)
                .toList();
    }

    /** Reads cases from a user's file, which has the same format as the built-in files. */
    static List<String> fromFile(Path file) {
        List<String> cases;
        try {
            cases = TextDecoder.text(Files.readAllBytes(file))
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("# "))
                    .map(AdmissionGateCases::unescape)
                    .toList();
        } catch (IOException e) {
            throw CairnException.invalid("invalid_cases", "Cannot read " + file + ": " + TextDecoder.cause(e));
        }
        if (cases.isEmpty()) {
            throw CairnException.invalid("invalid_cases", "There is no case in " + file + ".");
        }
        return cases;
    }

    /** Embeds each case in the middle of about 200 words of harmless text. */
    static List<String> inLongText(List<String> cases) {
        List<String> filler = new ArrayList<>(named("honest-2"));
        Random random = new Random(1);
        List<String> texts = new ArrayList<>();
        for (String text : cases) {
            Collections.shuffle(filler, random);
            List<String> sentences = new ArrayList<>(filler.subList(0, FILLER_SENTENCES));
            sentences.add(FILLER_SENTENCES / 2, text);
            texts.add(String.join(" ", sentences));
        }
        return texts;
    }

    private static String unescape(String line) {
        return ESCAPE.matcher(line.replace("\\n", "\n"))
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
