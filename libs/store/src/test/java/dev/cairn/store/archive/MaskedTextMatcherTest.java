package dev.cairn.store.archive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskedTextMatcherTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ask [erased] about [erased].       | Ask Ann Lee about the locker.  | true
            [erased]                           | Anything at all.               | true
            Write to [REDACTED:email] today.   | Write to ann@example.com today.| true
            Ask [erased] about Tuesday.        | Ask Ann about Thursday.        | false
            The key is [REDACTED:secret]       | The key is lost for good       | false
            Never ask [erased].                | Always ask Ann.                | false
            We deploy on Tuesdays.             | We deploy on Thursdays.        | false
            """)
    void onlyTheMaskedPartsMayDiffer(String masked, String text, boolean fits) {
        assertThat(MaskedTextMatcher.fits(masked, text)).isEqualTo(fits);
    }
}
