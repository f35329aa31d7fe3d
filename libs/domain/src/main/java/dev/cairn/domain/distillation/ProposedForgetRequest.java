package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.erasure.ForgetWordDetector;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Sentences;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A user's request to forget something, as the distilling model reports it. */
record ProposedForgetRequest(String description, int turn, String sourceType) {
    private static final int MAX_DESCRIPTION_CHARS = 500;

    /** Matches text that the user only passes on: quoted lines, code, tagged blocks, quotations and forwarded mail. */
    private static final Pattern PASSED_ON =
            Pattern.compile("(?m)^\\h*>.*|(?s:```.*?(?:```|\\z))|(?s:<([\\w-]{1,40})[^<>]{0,200}>.{0,20000}?</\\1>)"
                    + "|\"[^\"]{0,2000}\"|“[^”]{0,2000}”|「[^」]{0,2000}」"
                    + "|(?is:^\\h*(?:from:|-+ ?forwarded message|-+ ?original message).*)");

    /**
     * Finds the sentence in which the user asks to forget. It must be the user's own words, in a turn not yet
     * distilled.
     */
    Optional<Span> asking(TurnWindow window) {
        if (description.isBlank()
                || Labelled.find(Origin.class, sourceType.replaceAll("[- ]", "_"))
                        .filter(origin -> origin != Origin.USER)
                        .isPresent()) {
            return Optional.empty();
        }
        return window.excerpts().stream()
                .filter(excerpt -> excerpt.number() == turn && excerpt.role() == Role.USER && !excerpt.context())
                .flatMap(excerpt -> sentences(excerpt).stream())
                .max(Comparator.comparingDouble(SupportingPassage::share))
                .map(SupportingPassage::span);
    }

    String brief() {
        return Sentences.head(description, MAX_DESCRIPTION_CHARS);
    }

    private List<SupportingPassage> sentences(TurnExcerpt excerpt) {
        String text = excerpt.text();
        String own = PASSED_ON
                .matcher(text)
                .replaceAll(passed -> " ".repeat(passed.group().length()));
        List<SupportingPassage> asking = new ArrayList<>();
        int end = 0;
        for (String sentence : Sentences.of(text)) {
            int start = text.indexOf(sentence, end);
            end = start + sentence.length();
            if (ForgetWordDetector.occurIn(own.substring(start, end))) {
                asking.add(SupportingPassage.of(description, excerpt, excerpt.span(start, end)));
            }
        }
        return asking;
    }
}
