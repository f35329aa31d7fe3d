package dev.cairn.domain.experience;

import static dev.cairn.domain.Fixture.refusal;
import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.validation.Validator;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ExperienceServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    ExperienceService experiences;

    @Inject
    Validator validator;

    @Test
    void aMethodWithNoProofCountsNoSuccessAndStaysItsOwners() {
        Caller ann = fixture.newUser();
        ExperienceView added = fixture.inTransaction(
                () -> experiences.add(ann, null, request(ExperienceRequests.RecordExperience.class, """
                {"case": {"project": "kiln", "problem": "The thermostat sticks", "steps": ["Replace the relay"]}}""")));
        String id = String.valueOf(added.id());

        assertThat(experiences.show(experiences.find(ann.visibility(), id)).successCount())
                .isZero();
        assertThat(refusal(() -> experiences.find(fixture.newUser().visibility(), id)))
                .isEqualTo("experience_not_found");
    }

    @Test
    void emptyEvidenceCountsAsNoneButEvidenceWithAQuoteNeedsAnOutcome() {
        Caller ann = fixture.newUser();
        String json = """
                {"case": {"project": "kiln", "problem": "The lid sticks", "steps": ["Oil it"]}, "evidence": %s}""";
        var empty = request(ExperienceRequests.RecordExperience.class, json.formatted("{}"));
        var quoteOnly = request(ExperienceRequests.RecordExperience.class, json.formatted("{\"quote\": \"It opens\"}"));

        assertThat(validator.validate(empty)).isEmpty();
        assertThat(experiences.add(ann, null, empty).evidence()).isEmpty();
        assertThat(validator.validate(quoteOnly)).hasSize(1);
    }
}
