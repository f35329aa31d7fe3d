package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.Labelled;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Turns written as "role: words". Each one's id is its line. */
final class TestTurns {
    static final Instant SAID = Instant.parse("2023-05-08T13:00:00Z");

    private TestTurns() {}

    static List<Turn> turns(String... lines) {
        return IntStream.rangeClosed(1, lines.length)
                .mapToObj(line -> {
                    String[] parts = lines[line - 1].split(": ", 2);
                    Role role = Labelled.parse(Role.class, "role", parts[0]);
                    return new Turn(line, 1, line, null, role, null, SAID, parts[1]);
                })
                .toList();
    }
}
