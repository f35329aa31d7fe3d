package dev.cairn.gateway.console.frame;

import io.smallrye.mutiny.Uni;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a route answers. To refuse, throw a {@code CairnException}: it is shown, and the form keeps what was typed. */
public sealed interface PageReply {
    /** A template below {@code console/templates}, without its ending, filled from the model and set in the layout. */
    static Screen page(String template, Object model) {
        return new Screen(template, model, 200);
    }

    static Redirect redirect(String path) {
        return new Redirect(path, null, true);
    }

    /** A page. */
    record Screen(String template, Object model, int status) implements PageReply {}

    /**
     * Where to go after a change, in the page's space unless the path names another. The notice travels in a cookie, so
     * it is a message's key and numbers alone.
     */
    record Redirect(String path, @Nullable String notice, boolean namesSpace) implements PageReply {
        /** For a change to the account or to another space, whose notice must not name the page's. */
        public Redirect outsideSpace() {
            return new Redirect(path, notice, false);
        }

        public Redirect saying(String key, long... numbers) {
            return new Redirect(
                    path,
                    key + Arrays.stream(numbers).mapToObj(n -> "." + n).collect(Collectors.joining()),
                    namesSpace);
        }
    }

    /** An answer that waits for a job, and holds no thread meanwhile. */
    record Later(Uni<? extends PageReply> reply) implements PageReply {}
}
