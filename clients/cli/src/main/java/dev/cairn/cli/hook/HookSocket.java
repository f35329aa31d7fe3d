package dev.cairn.cli.hook;

import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.core.error.CairnException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets the running MCP bridge ({@code cairn mcp}) answer its agent host's hooks, so that a hook need not start a JVM.
 * The launcher script sends each hook with curl to a Unix socket, in a folder that only its owner can enter. This class
 * parses only as much HTTP as curl sends.
 */
public final class HookSocket {
    private static final String FOLDER = "bridges";
    private static final int HEX = 16;

    private HookSocket() {}

    /**
     * Listens on the socket in the background until the process ends. If the socket cannot be opened, it prints a
     * warning, and each prompt hook then starts a JVM of its own.
     */
    public static void open(Host host) {
        inBackground(() -> {
            try {
                listen(host);
            } catch (IOException | CairnException | UnsupportedOperationException failure) {
                System.err.println("cairn mcp: hooks cannot reach this process, so prompts will be slower. "
                        + failure.getMessage());
            }
        });
    }

    private static void listen(Host host) throws IOException {
        Path folder = Files.createDirectories(
                HostConnection.ofCaller(host).home().resolve(FOLDER),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        removeAbandoned(folder);
        // The socket's name includes the parent process's id. The launcher script uses it to try first the bridge that
        // was started by the same host process as the hook.
        ProcessHandle self = ProcessHandle.current();
        Path socket = folder.resolve(
                host.id() + "." + self.parent().map(ProcessHandle::pid).orElse(0L) + "." + self.pid());
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket));
            // The thread is interrupted at exit, because the JVM would otherwise wait 300 ms for it.
            Thread accepting = Thread.currentThread();
            Runtime.getRuntime().addShutdownHook(new Thread(accepting::interrupt));
            socket.toFile().deleteOnExit();
            PromptRedactor.warmUp();
            while (true) {
                SocketChannel client = server.accept();
                inBackground(() -> serve(host, client));
            }
        } catch (ClosedByInterruptException exiting) {
            Thread.currentThread().interrupt();
        }
    }

    /** Deletes the sockets that killed bridges have left behind. */
    private static void removeAbandoned(Path folder) throws IOException {
        try (DirectoryStream<Path> sockets = Files.newDirectoryStream(folder)) {
            for (Path socket : sockets) {
                String name = socket.getFileName().toString();
                String process = name.substring(name.lastIndexOf('.') + 1);
                if (process.matches("\\d{1,18}")
                        && ProcessHandle.of(Long.parseLong(process))
                                .filter(other -> !other.equals(ProcessHandle.current()))
                                .isEmpty()) {
                    Files.deleteIfExists(socket);
                }
            }
        }
    }

    /**
     * Serves one request. A GET checks that this process responds. A PUT to /EVENT runs the hook, with its input as the
     * body and its settings as headers.
     */
    private static void serve(Host host, SocketChannel client) {
        try (client) {
            InputStream in = new BufferedInputStream(Channels.newInputStream(client));
            String[] request = line(in).split(" ", -1);
            Map<String, String> environment = new HashMap<>(System.getenv());
            for (String header = line(in); !header.isEmpty(); header = line(in)) {
                String[] field = header.split(": ", 2);
                if (field.length == 2 && (field[0].startsWith("CAIRN_HOOK_") || field[0].equals("PWD"))) {
                    environment.put(field[0], field[1]);
                }
            }
            byte[] input = request[0].equals("PUT") ? chunks(in) : null;
            PrintStream out = new PrintStream(Channels.newOutputStream(client), false, StandardCharsets.UTF_8);
            out.print("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n");
            if (input != null) {
                Path folder = Path.of(environment.getOrDefault("PWD", ""));
                HookHandler.answer(
                        List.of(request[1].substring(1), "--host", host.id()),
                        new HookHandler.Call(environment, folder, new ByteArrayInputStream(input)),
                        out);
            }
        } catch (IOException | RuntimeException failure) {
            System.err.println("cairn mcp: a hook's request broke off: "
                    + failure.getClass().getSimpleName());
        }
    }

    private static byte[] chunks(InputStream in) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (int size = -1; size != 0 && body.size() < HookHandler.MAX_INPUT_BYTES; line(in)) {
            size = Integer.parseInt(line(in), HEX);
            body.write(in.readNBytes(size));
        }
        return body.toByteArray();
    }

    private static String line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.write(next);
        }
        return line.toString(StandardCharsets.UTF_8).strip();
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "hook-socket");
        thread.setDaemon(true);
        thread.start();
    }
}
