/**
 * Proposing, checking, promoting and rolling back improvements to a scope. It may use the capabilities that
 * docs/architecture.md lists before it.
 */
package dev.cairn.domain.evolve;
