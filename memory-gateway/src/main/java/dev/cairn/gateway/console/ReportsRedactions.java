package dev.cairn.gateway.console;

import dev.cairn.core.redact.RedactionCounter;
import io.smallrye.mutiny.unchecked.Unchecked;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Counts the secrets that are redacted from a form, so that the notice after the change can name their kinds. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Inherited
@interface ReportsRedactions {
    @Interceptor
    @ReportsRedactions
    @Priority(Interceptor.Priority.APPLICATION)
    class Counter {
        private final FlashMessages notices;

        Counter(FlashMessages notices) {
            this.notices = notices;
        }

        @AroundInvoke
        Object count(InvocationContext page) {
            return RedactionCounter.counting(Unchecked.supplier(() -> {
                Object reply = page.proceed();
                notices.noteRedactions();
                return reply;
            }));
        }
    }
}
