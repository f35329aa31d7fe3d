package dev.cairn.gateway.agentmemory;

import dev.cairn.domain.distillation.AgentDistillationService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class DistilTools implements ToolProvider {
    private final AgentDistillationService agents;

    DistilTools(AgentDistillationService agents) {
        this.agents = agents;
    }

    record Where(
            @Arg("The scope whose extraction guidance applies; global by default.") @Nullable
            String scope,

            @Arg("A team space; yours by default.") @Nullable
            String space) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                "memory_distill_prompt",
                "Instructions for distilling a conversation yourself when the server has no LLM. "
                        + "Its usage says how to hand the result in.",
                Where.class,
                (caller, where) -> agents.instructions(caller, where.space(), where.scope())));
    }
}
