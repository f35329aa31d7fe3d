package dev.cairn.domain.sharing;

import static dev.cairn.domain.Fixture.refusal;
import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PublicationServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    PublicationService publications;

    @Test
    void othersReadAPublicationButOnlyItsAuthorRemovesIt() {
        Caller ann = fixture.newUser();
        Caller bo = fixture.newUser();
        long source = fixture.remember(ann, """
                {"scope": "repo:kiln", "content": "Stoneware is fired to cone 6 on Fridays."}""").memoryId().value();
        String id = fixture.inTransaction(() -> publications.publish(
                        ann, request(PublicationService.PublishRequest.class, """
                {"source_context_id": "%d", "title": "Firing stoneware", "summary": "Cone 6 is hot enough for stoneware."}""".formatted(source))))
                .publication()
                .id()
                .toString();
        assertThat(titles(bo)).contains("Firing stoneware");

        refusal(() -> fixture.inTransaction(() -> publications.unpublish(bo, id)));
        fixture.inTransaction(() -> publications.unpublish(ann, id));

        assertThat(titles(bo)).doesNotContain("Firing stoneware");
        assertThat(fixture.export(ann)).contains("on Fridays");
    }

    private List<String> titles(Caller caller) {
        return publications.list(caller, new PageRequest(null, 50)).items().stream()
                .map(listed -> listed.view().title())
                .toList();
    }
}
