/**
 * Projects and their scopes, workspaces, tasks, checkpoints, webhooks. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A project is known by its remote's host and path, or else by its folder, of which only a hash is stored. Only
 *       a user's own and teammates' projects take a name from them, and a scope once given never changes.
 *   <li>A workspace is a keyed hash of a path and a device. One that is not bound yet follows the focus of other
 *       checkouts with the same remote or root commit.
 *   <li>While a project has several unfinished tasks, completing or cancelling one must name the task or the focus's
 *       revision, because another agent may have moved the focus.
 *   <li>Each checkpoint queues its webhook deliveries as jobs, so a receiver can neither delay nor fail it.
 * </ul>
 */
package dev.cairn.domain.tasks;
