package dev.cairn.service;

import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.cairn.core.json.Json;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Answers every failure of a REST route with a problem document. */
@Provider
public class ProblemMapper implements ExceptionMapper<Throwable> {
    @Override
    public Response toResponse(Throwable failure) {
        Problem problem = Problems.from(failure);
        Response.ResponseBuilder response = Response.status(problem.status()).entity(Json.write(problem));
        problem.headers().forEach(response::header);
        return response.build();
    }

    /** Overrides Quarkus's built-in mapper for this exception, which only a mapper of the same type can do. */
    @Provider
    public static class Mismatch implements ExceptionMapper<MismatchedInputException> {
        @Override
        public Response toResponse(MismatchedInputException failure) {
            return new ProblemMapper().toResponse(failure);
        }
    }
}
