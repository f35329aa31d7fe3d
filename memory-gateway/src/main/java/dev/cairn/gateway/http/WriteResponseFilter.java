package dev.cairn.gateway.http;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.memories.RelatedMemoryService;
import dev.cairn.store.jobs.Job;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Builds the response of an {@code Idempotent} route from its job, or from its stored JSON reply. */
class WriteResponseFilter {
    static final String JSON_REPLY = "cairn.json-reply";

    private final ApiRequest call;
    private final RelatedMemoryService related;

    WriteResponseFilter(ApiRequest call, RelatedMemoryService related) {
        this.related = related;
        this.call = call;
    }

    @ServerResponseFilter
    Uni<Void> answer(ContainerResponseContext response, RoutingContext context) {
        if (response.getEntity() instanceof Job job) {
            Caller caller = call.caller();
            return call.await(job, awaited -> related.view(caller, awaited))
                    .invoke(reply -> {
                        response.setStatus(reply.getStatus());
                        response.getHeaders().putAll(reply.getHeaders());
                        response.setEntity(reply.getEntity());
                    })
                    .replaceWithVoid();
        }
        Object json = context.get(JSON_REPLY);
        if (json != null) {
            response.setStatus(response.getStatus() == 204 ? 200 : response.getStatus());
            response.getHeaders().putSingle("Content-Type", "application/json;charset=UTF-8");
            response.setEntity(json);
        }
        return Uni.createFrom().voidItem();
    }
}
