package dev.cairn.core.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AccountNamesTest {
    @Test
    void foreignNameBecomesAValidOneWithRoomForANumber() {
        assertThat(Stream.of("Dana Scully", "../admin", "", "王 芳", "\u0000\n").map(AccountNames::nearest))
                .containsExactly("dana-scully", "admin", "user", "王-芳", "user");
        assertThat(AccountNames.parse(AccountNames.nearest("𠀀".repeat(200)) + "-1000"))
                .endsWith("-1000");
    }
}
