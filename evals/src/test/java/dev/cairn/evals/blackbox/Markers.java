package dev.cairn.evals.blackbox;

import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;

/** What the tests of erasure plant, and where they look for it afterwards. */
final class Markers {
    private Markers() {}

    /** One word that nothing else holds, and that the analyser keeps whole, so that a leftover term shows too. */
    static String next() {
        return UUID.randomUUID()
                .toString()
                .chars()
                .limit(8)
                .mapToObj(digit -> String.valueOf("bcdfghjkmnpqrtvw".charAt(Character.digit(digit, 16))))
                .collect(Collectors.joining("", "zq", "xz"));
    }

    /** The finished job. */
    static Reply erase(User user, Object... request) {
        return user.job("/erasures", Body.of(request));
    }

    static List<String> lines(User user, String session) {
        return user.mcp()
                .call("memory_archive_read", "source", "api", "session_id", session)
                .each("records", "content");
    }

    /** The tables whose rows in a dump hold the marker, in any letter case or as bytes. */
    static Set<String> tablesHolding(String marker, Stack stack) throws IOException, InterruptedException {
        String hex = HexFormat.of().formatHex(marker.getBytes(StandardCharsets.UTF_8));
        Set<String> tables = new TreeSet<>();
        String table = "the schema";
        for (String line : stack.dump().toLowerCase(Locale.ROOT).lines().toList()) {
            if (line.startsWith("copy public.")) {
                table = line.substring("copy public.".length(), line.indexOf(" ("));
            } else if (line.contains(marker) || line.contains(hex)) {
                tables.add(table);
            }
        }
        return tables;
    }

    /** The files below a folder whose bytes hold the words, in any letter case. */
    static List<Path> filesHolding(String words, Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                try {
                    // Kafka's indexes are large, empty and hold only offsets.
                    if (!file.toString().endsWith("index")
                            && new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1)
                                    .toLowerCase(Locale.ROOT)
                                    .contains(words)) {
                        found.add(folder.relativize(file));
                    }
                } catch (NoSuchFileException removedMeanwhile) {
                    // The server is running.
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }
}
