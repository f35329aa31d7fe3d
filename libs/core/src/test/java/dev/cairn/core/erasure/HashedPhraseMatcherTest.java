package dev.cairn.core.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.text.KeyedHash;
import java.util.List;
import org.junit.jupiter.api.Test;

class HashedPhraseMatcherTest {
    private static final String SENTENCE = "The spare key is under the third flower pot from the left";
    private static final String TEXT = "Anna of Savannah saw a BLUE_\nheron. 张伟来了。" + SENTENCE;
    private static final PhraseMatcher PHRASES = PhraseMatcher.of(List.of("anna", "Blue Heron", "张伟", SENTENCE));

    @Test
    void findsWhatThePhrasesFindButOnlyWithItsKey() {
        KeyedHash key = new KeyedHash(new byte[] {1});
        List<byte[]> stored = List.of(HashedPhraseMatcher.hash(key, PHRASES));

        assertThat(new HashedPhraseMatcher(key, stored).find(TEXT).applyTo(TEXT))
                .isEqualTo("[erased] of Savannah saw a [erased]. [erased]来了。[erased]");
        assertThat(new HashedPhraseMatcher(new KeyedHash(new byte[] {2}), stored)
                        .find(TEXT)
                        .all())
                .isEmpty();
    }
}
