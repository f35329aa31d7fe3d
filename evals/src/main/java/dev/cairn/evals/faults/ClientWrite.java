package dev.cairn.evals.faults;

import java.util.List;
import java.util.Map;

/**
 * Describes one write request in the faults benchmark. A write's subject is a unique made-up word, which an erasure can
 * later name.
 */
sealed interface ClientWrite {
    String SCOPE = "repo:faults";

    /** Holds the path and body of a POST request. */
    record Post(String path, Object body) {}

    Post post();

    /**
     * Writes a new version of the subject's memory. With {@code asEdit}, it is sent as a PATCH if the previous write to
     * that memory has already been applied.
     */
    record Remember(String subject, String content, boolean asEdit) implements ClientWrite {
        String key() {
            return "about-" + subject;
        }

        @Override
        public Post post() {
            return new Post("/memories", Map.of("scope", SCOPE, "key", key(), "content", content));
        }
    }

    /** Adds a turn to a conversation. Sending the same turn again must not store a second copy. */
    record Say(String subject, String session, String turn, String content) implements ClientWrite {
        @Override
        public Post post() {
            Map<String, String> said = Map.of("id", turn, "role", "user", "content", content);
            return new Post("/conversations", Map.of("scope", SCOPE, "session_id", session, "turns", List.of(said)));
        }
    }

    record Erase(String subject) implements ClientWrite {
        @Override
        public Post post() {
            return new Post("/erasures", Map.of("scope", SCOPE, "phrases", List.of(subject)));
        }
    }

    /**
     * Asks for an evolve run, so that the evolve worker has work too. It is a dry run, which changes no memory, so the
     * expected stored state stays predictable.
     */
    record Evolve() implements ClientWrite {
        @Override
        public Post post() {
            return new Post("/evolve/runs", Map.of("scope", SCOPE, "dry_run", true));
        }
    }
}
