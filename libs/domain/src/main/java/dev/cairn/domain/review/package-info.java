/**
 * Lists and answers review items, singly or in batches, and lets people mark memories right or wrong (spot checks). Its
 * review gate blocks reads while items are pending. It may use the capabilities that docs/architecture.md lists before
 * it.
 *
 * <p>The review gate counts only the items that a read could see, and does not block read-only members, who cannot
 * answer them. Only a person can approve text that the admission gate refused, and never in a batch. Saved guidance (a
 * person's standing answer to matching items) does not answer an item that matches one of its exceptions, that other
 * guidance answers differently, or that affects a person's decision.
 */
package dev.cairn.domain.review;
