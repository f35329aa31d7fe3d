/**
 * Experiences, which are recorded methods for solving a problem, and the proof that they work. It may use the
 * capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>An experience never changes. An amended method is recorded as a child experience, which needs its own proof.
 *   <li>A proof must be a user's turn or a tool's result in the same space, and not a search hit or another task's
 *       proof. The server checks who said the words, but not what they mean or whether the transcript is honest.
 *   <li>Each task counts once, by the latest success or failure that it reported. A proof is checked again on each
 *       read: it stops counting if its words were erased, but still counts if its turn's text was only purged.
 *   <li>A method is not recalled where the caller's constraints contradict its conditions or match one of its
 *       exclusions.
 * </ul>
 */
package dev.cairn.domain.experience;
