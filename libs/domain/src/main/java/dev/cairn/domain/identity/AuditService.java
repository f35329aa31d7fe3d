package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Reads the audit log: who did what. */
@Singleton
public class AuditService {
    private final AuditLog log;

    AuditService(AuditLog log) {
        this.log = log;
    }

    public Page<AuditLog.Entry> list(Caller caller, @Nullable String space, @Nullable String action, PageRequest page) {
        return log.list(caller, space, action, page);
    }
}
