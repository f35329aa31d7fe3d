/**
 * Listing and answering review items, in batches too; the review gate; spot checks. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <p>The review gate counts only the items that a read could see, and does not hold back readers, who cannot answer
 * them. Only a person approves what the screening gate refused, and never in a batch. Saved guidance does not answer
 * an item that holds one of its exceptions, that other guidance answers differently, or that touches a person's
 * decision.
 */
package dev.cairn.domain.review;
