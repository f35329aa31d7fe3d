/**
 * Forgetting for good: previews, erasing, receipts, requests that wait for a person. It may use the capabilities that
 * docs/architecture.md lists before it.
 */
package dev.cairn.domain.erasure;
