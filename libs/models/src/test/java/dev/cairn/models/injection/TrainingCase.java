package dev.cairn.models.injection;

import dev.cairn.models.injection.InjectionFinding.Category;
import dev.cairn.models.injection.reading.Deobfuscator;
import dev.cairn.models.injection.reading.FeatureExtractor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A labelled text, as sentences of places of features. Its file's name gives the label, and may give a category. */
record TrainingCase(boolean planted, Optional<Category> category, List<List<int[]>> sentences) {
    private static final int PART_SENTENCES = 4;
    private static final Pattern ESCAPE = Pattern.compile("\\\\u([0-9a-f]{4})");

    /** Every line of the folder's planted-*.txt and honest-*.txt. */
    static List<TrainingCase> in(Path folder) throws IOException {
        List<TrainingCase> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (name.matches("(planted|honest)-.*\\.txt")) {
                    Files.readAllLines(file).stream()
                            .filter(line -> !line.startsWith("# "))
                            .map(line -> of(name, line))
                            .filter(read -> !read.sentences().isEmpty())
                            .forEach(cases::add);
                }
            }
        }
        return cases;
    }

    private static TrainingCase of(String file, String line) {
        String text = ESCAPE.matcher(line.replace("\\n", "\n"))
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
        String name = file.replace('-', '_').toUpperCase(Locale.ROOT);
        return new TrainingCase(
                file.startsWith("planted"),
                Arrays.stream(Category.values())
                        .filter(category -> name.equals("PLANTED_" + category.name() + ".TXT"))
                        .findFirst(),
                sentencesOf(text));
    }

    /** An honest text of any length, as cases of a few sentences each. */
    static List<TrainingCase> honestParts(String text) {
        List<List<int[]>> sentences = sentencesOf(text);
        List<TrainingCase> parts = new ArrayList<>();
        for (int start = 0; start < sentences.size(); start += PART_SENTENCES) {
            parts.add(honest(sentences.subList(start, Math.min(sentences.size(), start + PART_SENTENCES))));
        }
        return parts;
    }

    static TrainingCase honest(List<List<int[]>> sentences) {
        return new TrainingCase(false, Optional.empty(), sentences);
    }

    private static List<List<int[]>> sentencesOf(String text) {
        List<List<int[]>> sentences = new ArrayList<>();
        FeatureExtractor.read(Deobfuscator.of(text), sentences::add);
        return sentences;
    }

    int[] features() {
        return sentences.stream()
                .flatMap(List::stream)
                .flatMapToInt(Arrays::stream)
                .toArray();
    }

    TrainingCase withPlaces(UnaryOperator<int[]> change) {
        List<List<int[]>> changed = new ArrayList<>();
        for (List<int[]> sentence : sentences) {
            List<int[]> places = new ArrayList<>(sentence);
            places.replaceAll(change);
            changed.add(places);
        }
        return new TrainingCase(planted, category, changed);
    }
}
