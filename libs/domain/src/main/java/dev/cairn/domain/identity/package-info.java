/**
 * Users, tokens, spaces and their members, invitations, sign-in, time zones. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A space always has an admin. The last one cannot leave. If that user is deleted, the oldest member of the
 *       highest role takes over, and a space with no members left is deleted.
 *   <li>Every request looks its token up in the database, so revoking takes effect at once on every replica. A token
 *       inherits the scopes and expiry of the token that created it.
 *   <li>An account from an identity provider is identified by issuer and subject, and never by name.
 *   <li>The first user cannot be deleted or demoted. Changing the admin token revokes the earlier one.
 * </ul>
 */
package dev.cairn.domain.identity;
