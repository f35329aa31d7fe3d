package dev.cairn.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that Jazzer found, put through the checks of the target that found them. */
class FuzzFindingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"{\"\":[],//\r}", "{\"s\": []\r\r//\r\r\r}", "{\"s\": []\r\r//注释\r}"})
    void entryIsPutAndRemovedAfterACommentThatACarriageReturnEnds(String settings) {
        assertThatNoException().isThrownBy(() -> FuzzTargets.read("json", settings.getBytes(UTF_8)));
    }
}
