package dev.cairn.domain.erasure;

import dev.cairn.core.text.ContentLength;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.erasure.ErasurePlan.Rewrite;
import dev.cairn.domain.workingmemory.EpisodeCard;
import dev.cairn.domain.workingmemory.RuleBasedCardBuilder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the forms in which episode cards (memories that sum up a session) and working memory may have copied a
 * sentence. Those copies have no link to their turn, so an erasure finds them by text.
 */
final class CopiedSentences {
    /**
     * Shorter sentences, such as "Thanks.", are left out because they occur everywhere. A memory has the same minimum.
     */
    private static final int MIN_LENGTH = 10;

    private static final int FRAGMENT_WORDS = 3;
    private static final int MAX_FRAGMENTS = 2_000;

    private CopiedSentences() {}

    /** Lists the erased sentences as they may have been copied: whole, as an episode card's item, and as its title. */
    static List<String> ofCuts(List<Rewrite> rewrites) {
        return distinctive(rewrites.stream()
                .flatMap(rewrite -> rewrite.cuts().all().stream()
                        .map(cut -> cut.of(rewrite.turn().text())))
                .distinct()
                .flatMap(words -> Sentences.of(words).stream())
                .flatMap(RuleBasedCardBuilder::storedForms));
    }

    /** Lists every run of three words in the erased texts, so that a reply which repeats part of one is recognised. */
    static List<String> fragments(List<String> wordings) {
        return distinctive(wordings.stream()
                .flatMap(wording -> Sentences.of(wording).stream())
                .map(sentence ->
                        List.of(sentence.replaceFirst("\\p{IsPunctuation}$", "").split("\\s+")))
                .flatMap(words -> IntStream.rangeClosed(FRAGMENT_WORDS, words.size())
                        .mapToObj(end -> String.join(" ", words.subList(end - FRAGMENT_WORDS, end))))
                .limit(MAX_FRAGMENTS));
    }

    /**
     * Lists the constraints from those of the erased texts that are an {@link EpisodeCard}. The working memory of a
     * later session may have copied these constraints.
     */
    static List<String> ofCards(List<String> wordings) {
        return distinctive(wordings.stream().flatMap(text -> EpisodeCard.constraintsIn(text).stream()));
    }

    private static List<String> distinctive(Stream<String> sentences) {
        return sentences
                .filter(sentence -> ContentLength.of(sentence) >= MIN_LENGTH)
                .distinct()
                .toList();
    }
}
