package dev.cairn.core.experience;

import dev.cairn.core.scope.Shelf;
import java.time.Instant;

/** A recorded method. It never changes; what is reported of it does. */
public record Experience(long id, Shelf shelf, Method method, Instant createdAt) {}
