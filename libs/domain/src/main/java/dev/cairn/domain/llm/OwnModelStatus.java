package dev.cairn.domain.llm;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.domain.llm.OwnModelRepository.OwnModel;
import java.util.List;

/**
 * The state of the agent hosts that answer LLM prompts on a user's machines, and the number of that user's sessions
 * that are not distilled into memories yet.
 */
public record OwnModelStatus(List<HostUse> hosts, long sessionsWaiting) {
    /**
     * A host's calls today. {@code state} is {@code ok}, {@code capped} (its daily calls are used up) or {@code
     * refusing} (its last call failed). {@code detail} explains the state to the user.
     */
    public record HostUse(@JsonUnwrapped OwnModel model, String state, String detail) {
        public static HostUse of(OwnModel model) {
            String use = "%s has made %d of its %d daily calls to distil with its own model."
                    .formatted(model.host(), model.callsToday(), model.dailyCalls());
            if (model.callsToday() >= model.dailyCalls()) {
                return new HostUse(
                        model, "capped", use + " The rest waits for 00:00 UTC, or for a higher --daily-calls.");
            }
            return model.refusedAt() == null
                    ? new HostUse(model, "ok", use)
                    : new HostUse(
                            model,
                            "refusing",
                            use + " The last failed, and its work waits; `cairn distill --host " + model.host()
                                    + "` shows why.");
        }
    }

    public List<String> notices() {
        return hosts.stream()
                .filter(host -> !host.state().equals("ok"))
                .map(HostUse::detail)
                .toList();
    }
}
