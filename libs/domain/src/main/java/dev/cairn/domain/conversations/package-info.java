/**
 * Archiving, indexing, reading, sealing and purging turns. It may use the capabilities that docs/architecture.md
 * lists before it.
 *
 * <ul>
 *   <li>A session without an id is identified by a keyed hash of its turns. In a team space, only a session's author
 *       adds turns to it.
 *   <li>Sealing encrypts turns with the archive key. The key must be random, since it is not hardened as a password
 *       would be. The first start with it stores a check value, and a service with no key or another one then refuses
 *       to start.
 *   <li>A purge removes a turn's text but keeps its id, time and keyed hashes, so sending the turn again adds nothing.
 *       A conversation that a job is working on is left for the next purge. An agent may purge only a few turns of its
 *       user's personal space.
 *   <li>A passage that looks like a planted instruction is withheld from agents until a person releases it. That
 *       releases its whole turn, which stays released when the index is rebuilt.
 * </ul>
 */
package dev.cairn.domain.conversations;
