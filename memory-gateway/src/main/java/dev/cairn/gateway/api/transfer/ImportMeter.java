package dev.cairn.gateway.api.transfer;

import dev.cairn.gateway.http.LargeBodies;
import dev.cairn.store.DiskSpace;
import dev.cairn.store.Limits;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Counts what an import has in memory as it streams in: a line of an export, or all of a file of notes. */
class ImportMeter {
    private final LargeBodies bodies;
    private final DiskSpace disk;
    private final Limits limits;

    ImportMeter(LargeBodies bodies, DiskSpace disk, Limits limits) {
        this.limits = limits;
        this.bodies = bodies;
        this.disk = disk;
    }

    @ServerRequestFilter
    void meter(ContainerRequestContext request, RoutingContext context) {
        if (context.normalizedPath().replaceFirst("/$", "").equals(ImportBodyLimit.PATH)) {
            String type =
                    String.valueOf(request.getHeaderString("Content-Type")).toLowerCase(Locale.ROOT);
            request.setEntityStream(new Metered(request.getEntityStream(), context, !type.startsWith("text/markdown")));
        }
    }

    private final class Metered extends FilterInputStream {
        private final RoutingContext context;
        private final boolean byLine;
        private long held;

        Metered(InputStream body, RoutingContext context, boolean byLine) {
            super(body);
            this.context = context;
            this.byLine = byLine;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            long most = held;
            for (int index = offset; index < offset + read; index++) {
                held = byLine && buffer[index] == '\n' ? 0 : held + 1;
                most = Math.max(most, held);
            }
            // A line past the limit is skipped, not kept.
            most = Math.min(most, limits.bodyBytes());
            bodies.grow(context, most);
            disk.requireRoom(most);
            return read;
        }
    }
}
