package dev.cairn.domain.status;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.RowFilter;
import dev.cairn.store.archive.SessionListRepository;
import dev.cairn.store.archive.SessionSummary;
import dev.cairn.store.space.ScopeRepository;
import dev.cairn.store.space.ScopeSummary;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists scopes and their conversations, and finds the scope that a request means. */
@Singleton
public class ScopeService {
    private final ScopeRepository scopes;
    private final SessionListRepository sessions;

    ScopeService(ScopeRepository scopes, SessionListRepository sessions) {
        this.scopes = scopes;
        this.sessions = sessions;
    }

    public Page<ScopeSummary> list(Visibility visibility, @Nullable String prefix, PageRequest page) {
        return scopes.page(visibility, prefix == null ? "" : CleanText.of(prefix), page);
    }

    /** Lists the conversations in a scope, or in every scope if it is null. */
    public Page<SessionSummary> sessions(
            Visibility visibility, @Nullable Scope scope, RowFilter only, PageRequest page) {
        if (scope != null) {
            visibility.spaces().forEach(space -> space.covering(scope));
        }
        return sessions.summaries(visibility, scope, only, page);
    }

    /**
     * Returns the scope name to use for a request. This is normally {@code sent} itself, but may be an older spelling
     * under which the data is stored (see {@link ScopeRepository#storedAs}). If no scope was sent and the token is
     * limited to a single {@code user:<id>} scope, returns that scope.
     */
    public @Nullable String resolveScope(Caller caller, @Nullable String sent, boolean writing) {
        List<Scope> bound = caller.limits().scopes();
        if (sent == null || sent.isBlank()) {
            return bound.size() == 1 && bound.get(0).isEndUser() ? bound.get(0).name() : sent;
        }
        // A value without a colon is either global or a special word such as *, which the route itself interprets.
        if (!sent.contains(":")) {
            return sent;
        }
        Scope named = Scope.parse(sent);
        Scope stored = scopes.storedAs(
                caller.visibility(), named, writing && !caller.limits().readOnly());
        return stored.equals(named) ? sent : stored.name();
    }
}
