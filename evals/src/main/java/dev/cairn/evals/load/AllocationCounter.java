package dev.cairn.evals.load;

import com.sun.management.ThreadMXBean;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/**
 * Counts the bytes that a local JVM allocates, which, unlike the heap in use, does not depend on when the garbage
 * collector ran.
 */
final class AllocationCounter implements Closeable {
    private final JMXConnector connector;
    private final ThreadMXBean threads;
    private final Map<Long, Long> counted = new HashMap<>();

    // The JMX address is safe: it belongs to the local management agent of a server that the benchmark started.
    @SuppressWarnings("BanJNDI")
    AllocationCounter(long pid) throws IOException {
        VirtualMachine jvm;
        try {
            jvm = VirtualMachine.attach(String.valueOf(pid));
        } catch (AttachNotSupportedException e) {
            throw new IOException("Cannot attach to the server's JVM.", e);
        }
        try {
            connector = JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()));
        } finally {
            jvm.detach();
        }
        threads = ManagementFactory.getPlatformMXBean(connector.getMBeanServerConnection(), ThreadMXBean.class);
    }

    long bytesSinceLastAsked() {
        long[] ids = threads.getAllThreadIds();
        long[] totals = threads.getThreadAllocatedBytes(ids);
        long bytes = 0;
        for (int thread = 0; thread < ids.length; thread++) {
            bytes += Math.max(0, totals[thread] - counted.getOrDefault(ids[thread], 0L));
            counted.put(ids[thread], totals[thread]);
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        connector.close();
    }
}
