/**
 * Makes memories from conversations with an LLM, and reconciles them with existing memories. It may use the
 * capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A long conversation goes to the LLM in overlapping windows, with only the start of each tool's output. The
 *       window is halved when the context overflows, a reply is cut off or a content filter refuses it.
 *   <li>If a quote is found in another turn than the cited one, the citation is corrected. A claim (a memory that the
 *       LLM proposes) is dropped if its evidence is a request to forget, or is quoted by a deleted memory. A claim
 *       whose evidence contains planted instructions goes to review.
 *   <li>A claim is valid from when it was said, or from an earlier date that the model gives. A later date is used only
 *       if the quote refers to the future.
 *   <li>Each claim is compared with the five nearest memories of its scope. They are read again under the scope's lock,
 *       and if they have changed the LLM is asked again. Without a usable answer, the claim is stored and flagged.
 *   <li>After a fact changes, up to 12 older similar memories are rechecked, and the recheck does not cascade. If the
 *       LLM would end more than three of them, they are only flagged.
 *   <li>Deferred and old conversations use half of the worker threads and stop at 80% of the daily cap, so that new
 *       conversations go first.
 *   <li>An agent may distil for itself: it archives the conversation, follows {@code memory_distill_prompt}, and sends
 *       the result as {@code distilled_json}. The checks are the same, and without an archived session every memory
 *       goes to review.
 * </ul>
 */
package dev.cairn.domain.distillation;
