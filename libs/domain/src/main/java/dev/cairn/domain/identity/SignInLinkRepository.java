package dev.cairn.domain.identity;

import jakarta.inject.Singleton;

@Singleton
class SignInLinkRepository extends BrowserKeyRepository<SignInLinkEntity> {}
