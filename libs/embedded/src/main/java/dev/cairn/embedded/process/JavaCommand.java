package dev.cairn.embedded.process;

import dev.cairn.core.net.HttpProxy;
import dev.cairn.embedded.host.ExternalCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Builds the command line of a server's JVM, using this JDK and flags for a small machine. */
public final class JavaCommand {
    /** Turns off the optimising compiler, which saves memory in a service that mostly waits for others. */
    public static final String QUICK_COMPILER_ONLY = "-XX:TieredStopAtLevel=1";

    private JavaCommand() {}

    /**
     * Builds the command. The flags in CAIRN_JAVA_OPTS come last, because the JVM lets a later flag override an
     * earlier.
     */
    public static ExternalCommand command(List<String> flags, Map<String, String> environment) {
        List<String> own = Arrays.stream(
                        environment.getOrDefault("CAIRN_JAVA_OPTS", "").split("\\s+"))
                .filter(flag -> !flag.isEmpty())
                .toList();
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The JVM refuses to start with two garbage collectors, so the default is added only if the user chose none.
        if (own.stream().noneMatch(flag -> flag.matches("-XX:\\+Use\\w+GC"))) {
            words.add("-XX:+UseSerialGC");
        }
        words.addAll(List.of("-Xms64m", "-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8", HttpProxy.JAVA_FLAG));
        // This is the usual room for compiled code, and unused room costs no memory. With the quick compiler alone the
        // JVM would reserve only 48 MB. A standalone server fills that, and its requests then begin to fail.
        words.add("-XX:ReservedCodeCacheSize=240m");
        words.addAll(flags);
        words.addAll(own);
        return new ExternalCommand(List.copyOf(words), environment);
    }
}
