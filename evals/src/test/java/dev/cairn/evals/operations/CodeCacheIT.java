package dev.cairn.evals.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Stack;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs last, when the other classes have had the server compile nearly all of its code. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(Integer.MAX_VALUE)
class CodeCacheIT {
    @Test
    void serverNeverRanOutOfRoomForCompiledCode(Stack stack) {
        assertThat(stack.logs()).isNotEmpty().doesNotContain("CodeCache is full");
    }
}
