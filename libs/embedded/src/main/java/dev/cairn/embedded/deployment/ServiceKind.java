package dev.cairn.embedded.deployment;

import dev.cairn.embedded.process.JavaCommand;
import java.nio.file.Path;
import java.util.List;

/** Cairn's services, each with its build folder and its JVM options. */
public enum ServiceKind {
    /**
     * All services in one JVM. The heap is small enough to keep the process below 1 GB, including a model that ONNX
     * Runtime holds off the heap. The optimising compiler is off, since at one person's traffic it costs more CPU than
     * it saves. Methods are compiled after a tenth of the usual number of calls, which would otherwise take days to
     * reach. The young generation is large enough that few searches wait for a garbage collection, and the old
     * generation shrinks after use.
     */
    STANDALONE(
            "standalone",
            "deploy/standalone",
            "-Xmx384m -Xms112m -Xmn36m -XX:MaxHeapFreeRatio=45 -XX:-ShrinkHeapInSteps "
                    + "-XX:CompileThresholdScaling=0.1 "
                    + JavaCommand.QUICK_COMPILER_ONLY),
    /** The gateway needs enough heap to parse and redact several request bodies of the largest size at once. */
    GATEWAY("memory-gateway", "memory-gateway", "-Xmx384m"),
    INGEST("ingest-worker", "ingest-worker", "-Xmx384m"),
    RETRIEVAL("retrieval-service", "retrieval-service", "-Xmx256m"),
    EVOLVE("evolve-worker", "evolve-worker", "-Xmx256m " + JavaCommand.QUICK_COMPILER_ONLY);

    private final String processName;
    private final String module;
    private final String javaFlags;

    ServiceKind(String processName, String module, String javaFlags) {
        this.processName = processName;
        this.module = module;
        this.javaFlags = javaFlags;
    }

    public String processName() {
        return processName;
    }

    /** Returns a replica's process name. The first replica has no number in its name. */
    String processName(int replica) {
        return replica == 1 ? processName : processName + "-" + replica;
    }

    Path build(Path distribution) {
        return distribution.resolve(module).resolve("target/quarkus-app");
    }

    List<String> javaFlags() {
        return List.of(javaFlags.split(" "));
    }

    /** Whether this is the service that users and agents connect to. */
    boolean isFrontEnd() {
        return this == STANDALONE || this == GATEWAY;
    }
}
