package dev.cairn.cli.hosts;

import dev.cairn.core.error.CairnException;
import java.util.ArrayList;
import java.util.List;

/** A program whose conversations can be captured: a {@link Host}, or one that only keeps logs. */
public interface AgentProgram {
    /** The programs that have no hooks. {@code cairn capture} can still follow their logs. */
    enum LogOnly implements AgentProgram {
        PI("pi"),
        DEEPSEEK_HARNESS("deepseek-harness"),
        QWEN_CODE("qwen-code");

        private final String id;

        LogOnly(String id) {
            this.id = id;
        }

        @Override
        public String id() {
            return id;
        }
    }

    String id();

    static List<AgentProgram> all() {
        List<AgentProgram> all = new ArrayList<>(List.of(Host.values()));
        all.addAll(List.of(LogOnly.values()));
        return all;
    }

    /** Finds the program with this id, or fails with a message that lists the choices. */
    static <T extends AgentProgram> T named(String id, List<T> choices) {
        List<String> known = new ArrayList<>();
        for (T agent : choices) {
            if (agent.id().equalsIgnoreCase(id.strip())) {
                return agent;
            }
            known.add(agent.id());
        }
        throw CairnException.invalid("unknown_host", "The host must be one of: " + String.join(", ", known) + ".");
    }
}
