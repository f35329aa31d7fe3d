package dev.cairn.store;

import dev.cairn.core.redact.Redactor;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Provides the redactor that is applied to all text before it is stored. */
@Singleton
class RedactorProducer {
    @Produces
    @Singleton
    Redactor redactor(@ConfigProperty(name = "cairn.redact.emails", defaultValue = "true") boolean emails) {
        return new Redactor(emails);
    }
}
