/**
 * Listing and answering review items, in batches too; the review gate; spot checks. It may use the capabilities that
 * docs/architecture.md lists before it.
 */
package dev.cairn.domain.review;
