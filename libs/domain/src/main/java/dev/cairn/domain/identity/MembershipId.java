package dev.cairn.domain.identity;

import jakarta.persistence.Embeddable;

/** The primary key of a membership, and of an offer of one. */
@Embeddable
record MembershipId(long spaceId, long userId) {}
