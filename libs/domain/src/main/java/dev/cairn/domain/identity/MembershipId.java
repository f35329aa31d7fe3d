package dev.cairn.domain.identity;

import jakarta.persistence.Embeddable;

/** The primary key of {@link MembershipEntity} and of {@link MembershipOfferEntity}. */
@Embeddable
record MembershipId(long spaceId, long userId) {}
