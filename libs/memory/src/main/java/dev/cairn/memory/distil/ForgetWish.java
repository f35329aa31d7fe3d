package dev.cairn.memory.distil;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Sentences;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A request to forget, as a model reports it. */
record ForgetWish(String description, int turn, String sourceType) {
    private static final int MAX_DESCRIPTION_CHARS = 500;

    /** Words that the user passes on: quoted lines, code, tagged blocks, quotations, and all below a mail's header. */
    private static final Pattern PASSED_ON =
            Pattern.compile("(?m)^\\h*>.*|(?s:```.*?(?:```|\\z))|(?s:<([\\w-]{1,40})[^<>]{0,200}>.{0,20000}?</\\1>)"
                    + "|\"[^\"]{0,2000}\"|“[^”]{0,2000}”|「[^」]{0,2000}」"
                    + "|(?is:^\\h*(?:from:|-+ ?forwarded message|-+ ?original message).*)");

    /** Loose on purpose: the model has judged the meaning, and this only ties it to the user's own words. */
    private static final Pattern ASKING = Wording.phrases(
            "(forget|eras|delet|remov|wip|scrub|purg|unlearn|discard|drop|strik|retract|vergiss|vergess|lösch|oubli|effac"
                    + "|supprim|olvid|borr|elimin|esquec|esqueç|apag|dimentic|cancell)\\w*"
                    + "|(not|n['’]t|never|stop|don['’]t)( \\w+){0,3} (remember|keep|stor|sav|record)\\w*|off the record",
            "忘|删|刪|抹|清除|清掉|[别不].{0,3}(记|保存)|消し|削除|잊|삭제|지워|[Зз]абуд|[Уу]дал|[Сс]отр");

    /** The sentences in which the user asks it. Empty unless they are a user's own, and new to this window. */
    Optional<Span> asking(Window window) {
        if (description.isBlank()
                || Labelled.find(Origin.class, sourceType.replaceAll("[- ]", "_"))
                        .filter(origin -> origin != Origin.USER)
                        .isPresent()) {
            return Optional.empty();
        }
        return window.excerpts().stream()
                .filter(excerpt -> excerpt.number() == turn && excerpt.role() == Role.USER && !excerpt.context())
                .flatMap(excerpt -> sentences(excerpt).stream())
                .max(Comparator.comparingDouble(Support::share))
                .map(Support::span);
    }

    String brief() {
        return Sentences.head(description, MAX_DESCRIPTION_CHARS);
    }

    private List<Support> sentences(Excerpt excerpt) {
        String text = excerpt.text();
        String own = PASSED_ON
                .matcher(text)
                .replaceAll(passed -> " ".repeat(passed.group().length()));
        List<Support> asking = new ArrayList<>();
        int end = 0;
        for (String sentence : Sentences.of(text)) {
            int start = text.indexOf(sentence, end);
            end = start + sentence.length();
            if (ASKING.matcher(own.substring(start, end)).find()) {
                asking.add(Support.of(description, excerpt, excerpt.span(start, end)));
            }
        }
        return asking;
    }
}
