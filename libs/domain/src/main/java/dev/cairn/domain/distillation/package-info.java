/**
 * Making memories from conversations with an LLM, and reconciling them with those that exist. It may use the
 * capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A long conversation goes to the LLM in overlapping windows, with only the start of each tool's output. The
 *       window is halved when the context overflows, a reply is cut off or a content filter refuses it.
 *   <li>A quote that stands in another turn than the cited one is mended. A claim that rests on a request to forget,
 *       or on words that a deleted memory quotes, is dropped. One whose passage carries planted instructions waits for
 *       a person.
 *   <li>A claim holds from when it was said, or from an earlier date that the model gives. A later date counts only if
 *       the words point ahead.
 *   <li>Each claim is compared with the five nearest memories of its scope. They are read again under the scope's
 *       lock, and if they have changed the LLM is asked again. With no usable ruling, the claim is stored and flagged.
 *   <li>After a fact changes, up to 12 older neighbours are rechecked, one hop far. If more than three would fall with
 *       it, they are only flagged.
 *   <li>Deferred and old conversations use half of the slots and stop at 80% of the daily cap, so that new ones go
 *       first.
 *   <li>An agent may distil for itself: it archives the conversation, follows {@code memory_distill_prompt}, and sends
 *       the result as {@code distilled_json}. The checks are the same, and without an archived session every memory
 *       goes to review.
 * </ul>
 */
package dev.cairn.domain.distillation;
