package dev.cairn.gateway.http;

import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a REST write in one transaction, once for each {@code Idempotency-Key}. A repeat gets the first reply. A route
 * that returns a job answers 202, or 200 if the job ends within {@code ?wait=}.
 */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Idempotent {}
