package dev.cairn.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A proxy that gives one answer to every request, and passes none on. */
public final class LoopbackProxy implements AutoCloseable {
    private final ServerSocket port = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();

    public LoopbackProxy(int status, String body) throws IOException {
        new Thread(() -> serve("HTTP/1.1 %d Proxy\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s"
                        .formatted(status, body.length(), body)))
                .start();
    }

    public Map<String, String> environment() {
        String url = "http://ann:secret@127.0.0.1:" + port.getLocalPort();
        return Map.of("HTTP_PROXY", url, "HTTPS_PROXY", url);
    }

    /** Each request's first line and headers. */
    public List<String> requests() {
        return requests;
    }

    private void serve(String answer) {
        while (!port.isClosed()) {
            try (Socket client = port.accept()) {
                BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                requests.add(request.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n")));
                client.getOutputStream().write(answer.getBytes(UTF_8));
                client.shutdownOutput();
                request.transferTo(Writer.nullWriter());
            } catch (IOException e) {
                // The client has hung up, or the test is over.
            }
        }
    }

    @Override
    public void close() throws IOException {
        port.close();
    }
}
