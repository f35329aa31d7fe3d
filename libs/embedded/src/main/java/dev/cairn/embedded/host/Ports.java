package dev.cairn.embedded.host;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.ThreadLocalRandom;

/** Finds and probes TCP ports. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    /**
     * The lowest port to pick. The range lies below the ports that the system gives to outgoing connections, so no
     * connection takes a server's port while that server restarts.
     */
    private static final int FIRST = 20_000;

    private static final int LAST = 32_000;
    private static final int ATTEMPTS = 200;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    private Ports() {}

    /** Picks a free loopback port that is not among the reserved ones. */
    public static int pick(Collection<Integer> reserved) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST, LAST);
            if (!reserved.contains(port) && isFree(port)) {
                return port;
            }
        }
        throw new IOException("no port from " + FIRST + " to " + LAST + " can be opened on " + LOOPBACK);
    }

    public static boolean isFree(int port) {
        try {
            tryListening(LOOPBACK, port);
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    /** Opens the port briefly, and throws the error that a server would get there. */
    public static void tryListening(String address, int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(address, port));
        }
    }

    public static boolean accepts(String host, int port) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), (int) CONNECT_TIMEOUT.toMillis());
            return true;
        } catch (IOException refused) {
            return false;
        }
    }
}
