package dev.cairn.evals.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy on loopback that asks for a password. It resolves no name: a host is a port on loopback, or refused. */
public final class CompanyProxy implements AutoCloseable {
    private static final String LOGIN = Base64.getEncoder().encodeToString("ann:p@ss".getBytes(ISO_8859_1));

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Integer> ports = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();

    public CompanyProxy() throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                var unusedToo = threads.submit(() -> serve(client));
            }
        });
    }

    public Map<String, String> settings() {
        String url = "http://ann:p%40ss@127.0.0.1:" + server.getLocalPort();
        return Map.of("http_proxy", url, "https_proxy", url);
    }

    public void route(String host, int port) {
        ports.put(host, port);
    }

    /** The first line of each connection that came with the password. */
    public List<String> requests() {
        return requests;
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }

    private Void serve(Socket client) throws IOException {
        try (client) {
            String head = head(client.getInputStream());
            if (!head.contains("Basic " + LOGIN)) {
                return refuse(client, "407 Login\r\nProxy-Authenticate: Basic realm=\"company\"");
            }
            requests.add(head.lines().findFirst().orElseThrow());
            Integer port = ports.get(head.replaceFirst("(?s)\\S+ (?:http://)?([^:/ ]+).*", "$1"));
            if (port == null) {
                return refuse(client, "403 Forbidden");
            }
            try (Socket target = new Socket(InetAddress.getLoopbackAddress(), port)) {
                if (head.startsWith("CONNECT")) {
                    client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
                } else {
                    target.getOutputStream().write(head.getBytes(ISO_8859_1));
                }
                var unused = threads.submit(() -> target.getInputStream().transferTo(client.getOutputStream()));
                client.getInputStream().transferTo(target.getOutputStream());
                return null;
            }
        }
    }

    private static Void refuse(Socket client, String status) throws IOException {
        client.getOutputStream()
                .write(("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                        .getBytes(ISO_8859_1));
        client.shutdownOutput();
        client.getInputStream().readAllBytes();
        return null;
    }

    private static String head(InputStream request) throws IOException {
        StringBuilder head = new StringBuilder();
        for (int next; head.indexOf("\r\n\r\n") < 0 && (next = request.read()) >= 0; ) {
            head.append((char) next);
        }
        return head.toString();
    }
}
