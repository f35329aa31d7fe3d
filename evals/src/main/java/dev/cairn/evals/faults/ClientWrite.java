package dev.cairn.evals.faults;

import java.util.List;
import java.util.Map;

/** One change that a client asks for. Its subject is a word of its own, by which it can be erased. */
sealed interface ClientWrite {
    String SCOPE = "repo:faults";

    /** The route that it is posted to, and what is posted. */
    record Post(String path, Object body) {}

    Post post();

    /** A version of the subject's memory. With {@code asEdit} it goes as a PATCH, if the memory is there by then. */
    record Remember(String subject, String content, boolean asEdit) implements ClientWrite {
        String key() {
            return "about-" + subject;
        }

        @Override
        public Post post() {
            return new Post("/memories", Map.of("scope", SCOPE, "key", key(), "content", content));
        }
    }

    /** A turn. Said again, it must add nothing. */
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

    /** Work for the evolve worker. It is a dry run, so that what must be stored can still be predicted. */
    record Evolve() implements ClientWrite {
        @Override
        public Post post() {
            return new Post("/evolve/runs", Map.of("scope", SCOPE, "dry_run", true));
        }
    }
}
