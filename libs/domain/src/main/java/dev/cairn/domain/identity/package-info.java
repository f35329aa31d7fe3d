/**
 * Users, tokens, spaces and their members, invitations, sign-in, time zones. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A space always has an admin. The last one cannot leave. If that user is deleted, the oldest member of the
 *       highest role takes over, and a space with nobody left is deleted.
 *   <li>Every request looks its token up in the database, so revoking takes effect at once on every replica. A token
 *       inherits its maker's scopes and expiry.
 *   <li>An account from an identity provider is known by issuer and subject, and never by name.
 *   <li>The first user cannot be deleted or dismissed. Changing the admin token revokes the earlier one.
 * </ul>
 */
package dev.cairn.domain.identity;
