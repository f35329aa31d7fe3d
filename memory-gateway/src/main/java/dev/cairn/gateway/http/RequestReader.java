package dev.cairn.gateway.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.gateway.security.CurrentCaller;
import jakarta.ws.rs.ConstrainedTo;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a REST route's JSON body, refuses unknown fields, and resolves the body's scope. The shared ObjectMapper cannot
 * do the refusing, because MCP tools need it to ignore unknown fields.
 */
@Provider
@ConstrainedTo(RuntimeType.SERVER)
@Consumes(MediaType.APPLICATION_JSON)
public class RequestReader implements MessageBodyReader<Object> {
    private final ObjectMapper mapper;
    private final CurrentCaller caller;
    private final RequestScopeResolver scope;
    private final ResourceInfo route;

    RequestReader(ObjectMapper mapper, CurrentCaller caller, RequestScopeResolver scope, ResourceInfo route) {
        this.mapper = mapper;
        this.caller = caller;
        this.scope = scope;
        this.route = route;
    }

    @Override
    public boolean isReadable(Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
        return type.isRecord();
    }

    @Override
    public @Nullable Object readFrom(
            Class<Object> type,
            Type generic,
            Annotation[] annotations,
            MediaType media,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        try (JsonParser parser = mapper.createParser(body)) {
            Record request = parser.nextToken() == null
                    ? null
                    : mapper.readerFor(type)
                            .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                            .readValue(parser);
            return request == null
                    ? null
                    : caller.find()
                            .map(known -> scope.resolve(
                                    known, request, route.getResourceMethod().isAnnotationPresent(Idempotent.class)))
                            .orElse(request);
        }
    }
}
