package dev.cairn.domain.experience;

import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;

/** A recorded method for solving a problem. It never changes, but reports on its outcomes are added. */
public record Experience(long id, ScopeRef scopeRef, ExperienceMethod method, Instant createdAt) {}
