package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.service.Problems;
import io.vertx.core.http.HttpClosedException;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ProblemsTest {
    @Test
    void callerWhoHungUpIsNoFailureOfTheServer() {
        Throwable hungUp = new IOException(new IOException(new HttpClosedException("Connection was closed")));

        assertThat(Problems.from(hungUp).code()).isEqualTo("request_broken_off");
    }
}
