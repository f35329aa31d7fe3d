package dev.cairn.evals.docs;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The files of this repository, without what a build leaves. */
final class Checkout {
    static final Path ROOT = Path.of("..");
    private static final Set<String> SKIPPED = Set.of(".git", "target", "node_modules");

    private Checkout() {}

    /** The files whose path from the root matches the expression. */
    static List<Path> files(String expression) {
        return below(ROOT.toFile())
                .filter(file -> ROOT.relativize(file).toString().matches(expression))
                .sorted()
                .toList();
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Path> below(File file) {
        File[] children = file.listFiles(child -> !SKIPPED.contains(child.getName()));
        return children == null
                ? Stream.of(file.toPath())
                : Arrays.stream(children).flatMap(Checkout::below);
    }
}
