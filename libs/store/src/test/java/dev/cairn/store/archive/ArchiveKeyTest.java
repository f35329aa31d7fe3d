package dev.cairn.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ArchiveKeyTest {
    private static final byte[] WORDS = "灯塔 keeper 🗝".getBytes(UTF_8);

    private final ArchiveKey key = new ArchiveKey("a".repeat(32));

    @Test
    void opensOnlyWithItsKeyInItsPlaceAndUnchanged() {
        byte[] sealed = key.seal(WORDS, "turn 1:1");

        assertThat(key.open(sealed, "turn 1:1")).contains(WORDS);
        assertThat(key.open(sealed, "turn 1:2")).isEmpty();
        assertThat(new ArchiveKey("b".repeat(32)).open(sealed, "turn 1:1")).isEmpty();
        for (int i = 0; i < sealed.length; i++) {
            byte[] changed = sealed.clone();
            changed[i] ^= 1;
            assertThat(key.open(changed, "turn 1:1")).isEmpty();
        }
        assertThat(key.open(new byte[3], "turn 1:1")).isEmpty();
    }

    @Test
    void equalTextsLookAlikeOnlyWhenAskedTo() {
        assertThat(key.seal(WORDS, "turn")).isNotEqualTo(key.seal(WORDS, "turn"));
        assertThat(key.sealAlike("Ann", "name"))
                .isEqualTo(key.sealAlike("Ann", "name"))
                .isNotEqualTo(key.sealAlike("Bob", "name"));
    }

    @Test
    void refusesAShortSecret() {
        assertThatThrownBy(() -> new ArchiveKey("hunter2"))
                .hasMessageContaining("32")
                .hasMessageNotContaining("hunter2");
    }
}
