package dev.cairn.embedded.command;

import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** A folder with the real shell scripts in it, and a Java that only prints its arguments. */
record Checkout(Path root) {
    static Checkout in(Path folder) throws IOException {
        Checkout checkout = new Checkout(folder.toRealPath().resolve("my checkout"));
        Files.createDirectories(checkout.root.resolve("deploy"));
        for (String script : List.of("cairn", "mvnw", "deploy/jdk.sh")) {
            Files.copy(Path.of("../..", script), checkout.root.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        checkout.script("jdk/bin/java", "echo java \"$@\"");
        checkout.script("jdk/bin/javac", "");
        checkout.write("jdk/release", "JAVA_VERSION=\"21.0.1\"\n");
        return checkout;
    }

    Path write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        return Files.writeString(root.resolve(file), text);
    }

    void script(String file, String body) throws IOException {
        Folders.permit(write(file, "#!/bin/sh\n" + body + "\n"), "rwxr-xr-x");
    }

    ExternalCommand command(String script) {
        return new ExternalCommand(
                List.of(root.resolve(script).toString()),
                Map.of(
                        "PATH", root.resolve("bin") + ":" + System.getenv("PATH"),
                        "HOME", root.toString(),
                        "JAVA_HOME", root.resolve("jdk").toString()));
    }
}
