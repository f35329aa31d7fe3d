package dev.cairn.domain.identity;

import jakarta.inject.Singleton;

/** Stores console sessions. */
@Singleton
class BrowserSessionRepository extends BrowserKeyRepository<BrowserSessionEntity> {}
