/**
 * The checks and annotations that many requests share. It uses no other capability.
 */
package dev.cairn.domain.requests;
