package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import java.nio.file.Path;

/** The checkout whose launcher started this program. */
public record Checkout(Path root) {
    public static Checkout ofLauncher() {
        String root = System.getProperty("cairn.root");
        if (root == null) {
            throw CairnException.invalid(
                    "no_checkout", "This benchmark starts servers, so run it through ./cairn eval.");
        }
        return new Checkout(Path.of(root));
    }

    Path launcher() {
        return root.resolve("cairn");
    }

    /** The libraries of the standalone server, as a class path. */
    public String serverLibraries() {
        Path libraries = root.resolve("deploy/standalone/target/quarkus-app/lib");
        return libraries.resolve("main") + "/*" + java.io.File.pathSeparator + libraries.resolve("boot") + "/*";
    }
}
