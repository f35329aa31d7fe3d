package dev.cairn.domain.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class FileMentionTest {
    @Test
    void findsPathsInAnyLanguageAndLeavesAddressesAndCalls() {
        String text =
                "See ./src/a.py, then `Dockerfile`. 用utils/time.js的函数，e.g. cart.total() at https://x.example/a.html; v1.2";
        assertThat(FileMention.in(text, Instant.EPOCH).map(FileMention::path))
                .containsExactly("src/a.py", "Dockerfile", "utils/time.js");
    }
}
