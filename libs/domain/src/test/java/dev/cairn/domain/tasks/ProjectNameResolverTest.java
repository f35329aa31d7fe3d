package dev.cairn.domain.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.task.RepoState;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ProjectNameResolverTest {
    private static final WorkspaceRef KILN =
            new WorkspaceRef("/src/kiln", "", new RepoState("example.com/pottery/kiln", null, null, null), List.of());

    @Inject
    Fixture fixture;

    @Inject
    ProjectNameResolver names;

    @Test
    void anotherFolderDoesNotTakeTheRemoteOfTheWorkspace() {
        Caller ann = fixture.newUser();

        assertThat(scopeOf(ann, "/src/kiln")).isEqualTo("repo:pottery-kiln");
        assertThat(scopeOf(ann, "/src/kiln/firmware")).isEqualTo("repo:pottery-kiln");
        assertThat(scopeOf(ann, "/src/kiln-glazes")).isEqualTo("repo:kiln-glazes");
    }

    private String scopeOf(Caller caller, String project) {
        return names.scopeOf(caller, caller.visibility(), project, Optional.of(KILN))
                .name();
    }
}
