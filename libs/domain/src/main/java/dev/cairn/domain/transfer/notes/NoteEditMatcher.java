package dev.cairn.domain.transfer.notes;

import dev.cairn.formats.export.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds which new notes of a re-imported file are edits of notes that were removed from it. Two notes are compared by
 * the three-character sequences that they share.
 */
public final class NoteEditMatcher {
    private static final double MIN_SHARED = 0.5;

    /** The most pairs of a removed and a new note to compare. Above this, no note is treated as an edit. */
    private static final long MAX_PAIRS = 250_000;

    private record Pair<T>(Note note, T old, double shared) {}

    private NoteEditMatcher() {}

    /** Pairs each removed text with at most one new note, the most similar pairs first. */
    public static <T> Map<Note, T> between(Map<T, String> removed, List<Note> added) {
        if (removed.isEmpty() || (long) removed.size() * added.size() > MAX_PAIRS) {
            return Map.of();
        }
        Map<T, Set<String>> removedTrigrams = new HashMap<>();
        removed.forEach((old, text) -> removedTrigrams.put(old, trigrams(text)));
        List<Pair<T>> pairs = new ArrayList<>();
        for (Note note : added) {
            Set<String> context = trigrams(note.context());
            Set<String> own = trigrams(note.text());
            own.removeAll(context);
            removed.forEach((old, text) -> {
                Set<String> other = removedTrigrams.getOrDefault(old, Set.of());
                double size = own.size() + other.size() - count(context, other);
                double shared = text.endsWith(": " + note.text()) ? 1 : 2 * count(own, other) / Math.max(1, size);
                if (shared >= MIN_SHARED) {
                    pairs.add(new Pair<>(note, old, shared));
                }
            });
        }
        pairs.sort(Comparator.comparingDouble(pair -> -pair.shared()));
        Map<Note, T> edits = new HashMap<>();
        Set<T> taken = new HashSet<>();
        for (Pair<T> pair : pairs) {
            if (!edits.containsKey(pair.note()) && taken.add(pair.old())) {
                edits.put(pair.note(), pair.old());
            }
        }
        return edits;
    }

    private static double count(Set<String> trigrams, Set<String> among) {
        return (double) trigrams.stream().filter(among::contains).count();
    }

    private static Set<String> trigrams(String text) {
        return IntStream.range(0, text.length() - 2)
                .mapToObj(start -> text.substring(start, start + 3))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
