package dev.cairn.evals.faults;

import java.util.List;
import java.util.Map;

/** One change that a client asks for. Its subject is a word of its own, by which it can be erased. */
sealed interface Write {
    String SCOPE = "repo:faults";

    String path();

    Object body();

    /** A version of the subject's memory. With {@code asEdit} it goes as a PATCH, if the memory is there by then. */
    record Remember(String subject, String content, boolean asEdit) implements Write {
        String key() {
            return "about-" + subject;
        }

        @Override
        public String path() {
            return "/memories";
        }

        @Override
        public Object body() {
            return Map.of("scope", SCOPE, "key", key(), "content", content);
        }
    }

    /** A turn. Said again, it must add nothing. */
    record Say(String subject, String session, String turn, String content) implements Write {
        @Override
        public String path() {
            return "/conversations";
        }

        @Override
        public Object body() {
            Map<String, String> said = Map.of("id", turn, "role", "user", "content", content);
            return Map.of("scope", SCOPE, "session_id", session, "turns", List.of(said));
        }
    }

    record Erase(String subject) implements Write {
        @Override
        public String path() {
            return "/erasures";
        }

        @Override
        public Object body() {
            return Map.of("scope", SCOPE, "phrases", List.of(subject));
        }
    }

    /** Work for the evolve worker. It is a dry run, so that what must be stored can still be predicted. */
    record Evolve() implements Write {
        @Override
        public String path() {
            return "/evolve/runs";
        }

        @Override
        public Object body() {
            return Map.of("scope", SCOPE, "dry_run", true);
        }
    }
}
