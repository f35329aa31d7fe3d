package dev.cairn.domain.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** A console session. Its secret is the value of the session cookie. */
@Entity
@Table(name = "browser_sessions")
class BrowserSessionEntity extends BrowserKeyEntity {}
