/**
 * Users, tokens, spaces and their members, invitations, sign-in, time zones. It may use the capabilities that
 * docs/architecture.md lists before it.
 */
package dev.cairn.domain.identity;
