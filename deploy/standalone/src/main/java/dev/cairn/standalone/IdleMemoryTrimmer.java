package dev.cairn.standalone;

import dev.cairn.store.DatabaseIdleDetector;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jboss.logging.Logger;

/** Returns unused heap and native memory to the operating system when the server becomes idle after work. */
@Singleton
class IdleMemoryTrimmer {
    private static final Logger LOG = Logger.getLogger(IdleMemoryTrimmer.class);

    private final DatabaseIdleDetector activity;
    private boolean worked;
    private long trimmedHeap;

    IdleMemoryTrimmer(DatabaseIdleDetector activity) {
        this.activity = activity;
    }

    @Scheduled(every = "5s")
    synchronized void trimAfterWork() {
        boolean working = activity.mayHaveWork();
        if (worked && !working) {
            // The heap shrinks only in a full garbage collection, and an idle server never triggers one.
            if (Runtime.getRuntime().totalMemory() > trimmedHeap) {
                System.gc();
                trimmedHeap = Runtime.getRuntime().totalMemory();
            }
            trimNativeHeap();
        }
        worked = working;
    }

    private static void trimNativeHeap() {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException unsupported) {
            LOG.debug("This JVM cannot give back native memory");
        }
    }
}
