package dev.cairn.domain.context;

import dev.cairn.core.memory.Memory;
import dev.cairn.search.Hit;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file that is named in the text given to an agent. The client checks whether the file has moved, since the server
 * cannot see it.
 *
 * @param at when the text was said or saved
 */
public record FileMention(String path, Instant at) {
    /** Matches a file name or path. Chinese characters are excluded, because Chinese puts no spaces around a path. */
    private static final Pattern PATH = Pattern.compile(
            "(?<![\\w./:@-])[\\w./@\\p{IsLatin}\\p{IsCyrillic}-]{0,200}(?:\\w\\w\\.[a-zA-Z]\\w{0,9}|\\w/[\\w.-]{0,60}\\w|[A-Z][a-z]{2,10}file)(?![\\w/(-]|\\.\\w)");

    private static final int MAX_SHOWN = 20;

    /** Finds the file paths in a text that was said or saved at the given time. */
    static Stream<FileMention> in(String text, Instant at) {
        return PATH.matcher(text)
                .results()
                .map(path -> new FileMention(path.group().replaceFirst("^\\./", ""), at));
    }

    static Stream<FileMention> in(Memory memory) {
        return in(memory.claim().content(), memory.current().validFrom());
    }

    static Stream<FileMention> in(Hit hit) {
        return in(hit.text(), hit instanceof Hit.OfMemory memory ? memory.validFrom() : ((Hit.OfTurn) hit).at());
    }

    /**
     * Returns the files that these hits name and that also appear in {@code block}, the text that the agent gets. Each
     * file is listed once, with the time of its earliest mention.
     */
    public static List<FileMention> shownIn(String block, List<Hit> hits) {
        return shownIn(block, hits.stream().flatMap(FileMention::in));
    }

    static List<FileMention> shownIn(String block, Stream<FileMention> mentions) {
        Set<String> seen = new HashSet<>();
        return mentions.sorted(Comparator.comparing(FileMention::at))
                .filter(file -> block.contains(file.path()) && seen.add(file.path()))
                .limit(MAX_SHOWN)
                .toList();
    }
}
