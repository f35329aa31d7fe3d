package dev.cairn.domain.llm;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.domain.llm.OwnModelRepository.OwnModel;
import java.util.List;

/** A user's own models, and how many of that user's sessions are not distilled yet. */
public record OwnModelStatus(List<HostUse> hosts, long sessionsWaiting) {
    /**
     * A host's use today. {@code state} is {@code ok}, {@code capped} or {@code refusing}; {@code detail} explains it.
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
