package dev.cairn.domain.items;

import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ItemWriterTest {
    @Inject
    Fixture fixture;

    @Inject
    ItemWriter writer;

    @Inject
    ItemReader reader;

    @Test
    void aPutReplacesTheValueAndNobodyElseReadsIt() {
        Caller ann = fixture.newUser();
        for (int cone : List.of(6, 10)) {
            Runnable write = writer.prepare(
                    ann.destination(null), List.of(operation("put", ", \"value\": {\"cone\": " + cone + "}")));
            fixture.inTransaction(() -> {
                write.run();
                return cone;
            });
        }

        assertThat(read(ann)).singleElement().asString().contains("10");
        assertThat(read(fixture.newUser())).isEmpty();
    }

    private List<String> read(Caller caller) {
        return reader.read(caller.visibility(), List.of(operation("get", ""))).results().get(0).items().stream()
                .map(item -> item.value())
                .toList();
    }

    private static ItemOperation operation(String op, String more) {
        return request(
                ItemOperation.class,
                "{\"op\": \"%s\", \"namespace\": [\"kiln\"], \"key\": \"k\"%s}".formatted(op, more));
    }
}
