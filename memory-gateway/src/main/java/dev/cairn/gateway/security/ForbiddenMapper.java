package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.service.ProblemMapper;
import io.quarkus.security.ForbiddenException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns a refusal by {@code @RolesAllowed} into a problem document that says which kind of token is needed. */
public class ForbiddenMapper {
    @ServerExceptionMapper(ForbiddenException.class)
    public Response refuse(ResourceInfo route) {
        return new ProblemMapper().toResponse(of(route));
    }

    public static CairnException of(ResourceInfo route) {
        Method method = route.getResourceMethod();
        RolesAllowed allowed = (method.isAnnotationPresent(RolesAllowed.class) ? method : route.getResourceClass())
                .getAnnotation(RolesAllowed.class);
        return List.of(allowed.value()).contains(Roles.PERSON)
                ? Caller.personRequired(action(method))
                : Caller.adminRequired(action(method));
    }

    /** Returns the first clause of the route's summary, such as "add a user". */
    private static String action(Method route) {
        Operation operation = route.getAnnotation(Operation.class);
        String clause = operation == null ? "do this" : operation.summary().split("[,;:]| \\(", 2)[0];
        return clause.substring(0, 1).toLowerCase(Locale.ROOT) + clause.substring(1);
    }
}
