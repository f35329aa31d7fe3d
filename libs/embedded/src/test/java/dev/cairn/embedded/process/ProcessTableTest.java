package dev.cairn.embedded.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.embedded.host.ExternalCommand;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProcessTableTest {
    /** Ctrl-C goes to the terminal's process group. */
    @Test
    void withoutSetsidAServerStillLeadsAProcessGroupOfItsOwn() throws Exception {
        ExternalCommand server =
                ExternalCommand.of("perl", "-e", "print getpgrp() == $$ ? qq(own: @ARGV) : q(shared)", "two words");

        assertThat(server.run().output()).endsWith("shared");
        assertThat(ProcessTable.inOwnSession(server, Optional.empty()).run().output())
                .endsWith("own: two words");
    }
}
