package dev.cairn.evals.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test class that drives the packaged product. Its methods may take the run's {@link Stack}, and any number of
 * {@link User}s, each one new. It runs in both modes unless it is tagged with one.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(StackExtension.class)
public @interface BlackBox {
    /** The property that chooses how Cairn runs: {@link #CLUSTER}, or else standalone. */
    String MODE = "cairn.mode";

    /** A tag for tests that need Kafka or separate services. */
    String CLUSTER = "cluster";

    /** A tag for tests that a second run against the cluster would add nothing to. */
    String STANDALONE = "standalone";

    /** A tag for classes that mostly wait for programs to start. In standalone they get a suite and a server of their own. */
    String RESTARTS = "restarts";

    /** The order of the classes that use the scripted LLM: last and together, so that they share one restart. */
    int WITH_LLM = Order.DEFAULT + 1;
}
