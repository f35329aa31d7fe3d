package dev.cairn.domain.identity;

import jakarta.inject.Singleton;

@Singleton
class BrowserSessionRepository extends BrowserKeyRepository<BrowserSessionEntity> {}
