/**
 * Recorded methods, and the proof that they work. It may use the capabilities that docs/architecture.md lists before
 * it.
 *
 * <ul>
 *   <li>A case never changes. An amended one is a child that needs its own proof.
 *   <li>A proof must be a user's turn or a tool's result in the same space, and not a search hit or another task's
 *       proof. The server checks who said the words, but not what they mean or whether the transcript is honest.
 *   <li>Each task counts once, by its latest verdict. A proof is checked again on each read: erased words stop
 *       counting, and purged ones still count.
 *   <li>A method is not recalled where the caller's constraints contradict its conditions or spell out an exclusion.
 * </ul>
 */
package dev.cairn.domain.experience;
