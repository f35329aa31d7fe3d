package dev.cairn.domain.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** A one-time link that starts a console session. */
@Entity
@Table(name = "sign_in_links")
class SignInLinkEntity extends BrowserKeyEntity {}
