/**
 * Archiving, indexing, reading, sealing and purging turns. It may use the capabilities that docs/architecture.md
 * lists before it.
 *
 * <ul>
 *   <li>A session without an id is identified by a keyed hash of its turns. In a team space, only a session's author
 *       adds turns to it.
 *   <li>The archive key is not stretched, so it must be random. The first start with it stores a check value, and a
 *       service with no key or another one then refuses to start.
 *   <li>A purge keeps a turn's id, time and keyed hashes, so sending it again adds nothing. A conversation that a job
 *       is working on waits for the next sweep. An agent may purge only a few turns of its user's personal space.
 *   <li>Releasing a withheld passage releases its whole turn, which stays released when the index is rebuilt.
 * </ul>
 */
package dev.cairn.domain.conversations;
