package dev.cairn.domain.experience;

import dev.cairn.core.experience.Method;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;

/** A recorded method. It never changes; what is reported of it does. */
public record Experience(long id, ScopeRef scopeRef, Method method, Instant createdAt) {}
