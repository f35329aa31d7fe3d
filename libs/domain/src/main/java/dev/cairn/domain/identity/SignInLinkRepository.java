package dev.cairn.domain.identity;

import jakarta.inject.Singleton;

/** Stores one-time sign-in links. */
@Singleton
class SignInLinkRepository extends BrowserKeyRepository<SignInLinkEntity> {}
