package dev.cairn.domain.tasks;

import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TaskResumerTest {
    @Inject
    Fixture fixture;

    @Inject
    TaskStarter starter;

    @Inject
    TaskResumer resumer;

    @Test
    void aWorkspaceResumesTheTaskThatWasBegunInIt() {
        Caller ann = fixture.newUser();
        TaskRequests.BeginTask begin = request(TaskRequests.BeginTask.class, """
                {"workspace_path": "/src/kiln", "project": "kiln", "objective": "Replace the thermocouple"}""");
        String task = fixture.inTransaction(() -> starter.begin(ann, null, begin))
                .pointer()
                .workstreamId();

        assertThat(resume(ann, "/src/kiln").pointer().workstreamId()).isEqualTo(task);
        assertThat(resume(fixture.newUser(), "/src/kiln").checkpoint()).isNull();
    }

    private TaskResumer.ResumeReply resume(Caller caller, String path) {
        return resumer.resume(
                caller,
                caller.visibility(),
                request(TaskRequests.LookUpTask.class, "{\"workspace_path\": \"" + path + "\"}"));
    }
}
