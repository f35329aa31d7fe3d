package dev.cairn.embedded.deployment;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.cairn.core.json.Json;
import dev.cairn.embedded.host.Ports;
import dev.cairn.formats.files.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The processes that run for one CAIRN_HOME, and their ports. The layout is saved between runs of {@code cairn up}, so
 * that a restarted process keeps the port that the others know.
 *
 * @param processes the processes' names, in the order of starting
 * @param bind the address that the gateway or standalone service listens on; all other processes use loopback
 * @param ports each process's port by its name, and the port of Kafka's controller
 */
record ProcessLayout(DeploymentMode mode, List<String> processes, String bind, Map<String, Integer> ports) {
    static final String POSTGRES = "postgres";
    static final String KAFKA = "kafka";
    static final String KAFKA_CONTROLLER = "kafka-controller";

    private static final Set<String> EVERY_ADDRESS = Set.of("0.0.0.0", "::");

    ProcessLayout {
        Objects.requireNonNull(mode);
        Objects.requireNonNull(bind);
        processes = List.copyOf(processes);
        ports = new TreeMap<>(ports);
    }

    /** Reads the saved layout. A damaged file is treated as missing, since a layout can always be made again. */
    static Optional<ProcessLayout> read(Path file) throws IOException {
        try {
            return Files.exists(file)
                    ? Optional.ofNullable(Json.MAPPER.readValue(file.toFile(), ProcessLayout.class))
                    : Optional.empty();
        } catch (JsonProcessingException damaged) {
            return Optional.empty();
        }
    }

    /**
     * Lists the processes and assigns their ports. A process keeps its earlier port if it is still running or that port
     * is free. The gateway or standalone service always gets the configured port.
     */
    static ProcessLayout arrange(
            DeploymentMode mode, ServerSettings settings, Optional<ProcessLayout> earlier, Set<String> running)
            throws IOException {
        List<String> processes = new ArrayList<>();
        if (settings.externalDatabase().isEmpty()) {
            processes.add(POSTGRES);
        }
        if (mode == DeploymentMode.CLUSTER && settings.externalKafka().isEmpty()) {
            processes.add(KAFKA);
        }
        for (ServiceKind service : mode.services()) {
            IntStream.rangeClosed(1, settings.replicas(service))
                    .mapToObj(service::processName)
                    .forEach(processes::add);
        }

        List<String> listeners = new ArrayList<>(processes);
        if (processes.contains(KAFKA)) {
            listeners.add(KAFKA_CONTROLLER);
        }
        listeners.remove(mode.frontEnd().processName());
        Map<String, Integer> ports = new TreeMap<>(Map.of(mode.frontEnd().processName(), settings.port()));
        Map<String, Integer> earlierPorts = earlier.map(ProcessLayout::ports).orElse(Map.of());
        for (String listener : listeners) {
            Integer port = earlierPorts.get(listener);
            boolean held = running.contains(listener.equals(KAFKA_CONTROLLER) ? KAFKA : listener);
            if (port == null || ports.containsValue(port) || !(held || Ports.isFree(port))) {
                List<Integer> reserved = new ArrayList<>(ports.values());
                reserved.addAll(earlierPorts.values());
                port = Ports.pick(reserved);
            }
            ports.put(listener, port);
        }
        return new ProcessLayout(mode, processes, settings.bind(), ports);
    }

    void write(Path file) throws IOException {
        AtomicFile.replace(file, draft -> Files.writeString(draft, Json.write(this)));
    }

    int port(String listener) {
        return Objects.requireNonNull(ports.get(listener), listener);
    }

    String bind(ServiceKind service) {
        return service.isFrontEnd() ? bind : Ports.LOOPBACK;
    }

    /** Returns the names of the service's processes. */
    List<String> replicas(ServiceKind service) {
        return processes.stream()
                .filter(name -> name.startsWith(service.processName()))
                .toList();
    }

    /** Returns the URL at which this machine reaches the service's first replica. */
    String url(ServiceKind service) {
        return url(service, service.processName());
    }

    String url(ServiceKind service, String replica) {
        String host = EVERY_ADDRESS.contains(bind(service)) ? Ports.LOOPBACK : bind(service);
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port(replica);
    }

    String url() {
        return url(mode.frontEnd());
    }
}
