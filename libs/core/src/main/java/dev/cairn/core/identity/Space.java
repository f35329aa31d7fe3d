package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import java.util.List;

/**
 * A space as one caller sees it: their own is always called {@code personal}.
 *
 * @param scopes those that the caller's token is bound to; empty for the whole space
 */
public record Space(long id, String name, SpaceRole role, List<Scope> scopes) {
    public static final String PERSONAL = "personal";

    /** Everyone may search it, and only publishing writes to it. It is among no caller's own spaces. */
    public static final Space PUBLIC = new Space(0, "public", SpaceRole.READER);

    public Space {
        scopes = List.copyOf(scopes);
    }

    public Space(long id, String name, SpaceRole role) {
        this(id, name, role, List.of());
    }

    public boolean covers(Scope scope) {
        return scopes.isEmpty() || scopes.contains(scope);
    }

    /** This space, if the caller's token reaches the scope. */
    public Space covering(Scope scope) {
        if (!covers(scope)) {
            throw outside("cannot use " + scope);
        }
        return this;
    }

    /** This space, if the caller's token reaches all of it. */
    public Space whole() {
        if (!scopes.isEmpty()) {
            throw outside("this request concerns a whole space");
        }
        return this;
    }

    private CairnException outside(String problem) {
        return CairnException.forbidden(
                "scope_not_allowed", "This token is bound to the scopes " + scopes + ", and " + problem + ".");
    }
}
