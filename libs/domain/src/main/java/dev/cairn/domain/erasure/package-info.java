/**
 * Erases data for good. It covers previews, the erasing itself, receipts (reports of what was erased), and requests
 * that wait for a person. It may use the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>Rights. With no space named, a person erases their personal space, their publications and what they alone wrote
 *       in teams. An agent erases by itself only a few matches in its user's personal space, and never a memory that a
 *       person decided on or that has a shared copy. Teammates' working memory is never erased.
 *   <li>Previews. Confirming a dry run erases what it found, and keeps what arrived since. A preview can be confirmed
 *       once, until its user's next erasure or for seven days.
 *   <li>Matching. A phrase needs three letters or digits, or two in Chinese, Japanese or Korean. Unicode forms,
 *       invisible characters and JSON escapes do not prevent a match. A variant has the same stems with other endings
 *       or accents, or the same letters divided into other words; a form whose stem changes is not found. {@code
 *       PhraseSpellings} says which spellings with and without spaces are erased outright.
 *   <li>What changes. Turns, notes, checkpoints and stored replies are masked. Memories, copies, summaries,
 *       experiences, logged queries and stored items are removed. Index terms and vectors are rebuilt. Ids and names
 *       are kept, and the receipt counts them. A job that read the text before the erasure starts over.
 *   <li>Late turns. The prompt "Forget X" itself contains X, and hooks send that prompt only after the answer. So an
 *       erasure keeps keyed hashes of its phrases. It uses them to clean that prompt, its answer and any older turns
 *       when they arrive. An answer that retells a memory in other words is kept.
 *   <li>The receipt is verified only if a second scan finds nothing, not even a variant. A job stores only the ids of
 *       matches, so their text is returned by the erasure's route and not by the job's.
 *   <li>Descriptions. Only ids and phrases that the LLM was shown are taken from its answer. If it picks nothing or
 *       too much, the hits come back as candidates.
 *   <li>A request in a conversation counts only in a user's turn, outside quotations and code. It hides its matches
 *       until a person answers, but not existing notes and checkpoints, and an export still holds them.
 * </ul>
 *
 * <p>The capabilities' {@code ErasureRules} name every column that is not a number, boolean, time or UUID, and drive
 * both the erasing and the second scan. While a column is missing from them, no receipt is verified. A new way for text
 * to enter Cairn must be added to the black-box tests' {@code Planting}.
 */
package dev.cairn.domain.erasure;
