/**
 * The two interfaces through which erasure and export find each capability's rules, and their helpers. It uses no
 * other capability.
 */
package dev.cairn.domain.spi;
