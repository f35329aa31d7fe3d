/**
 * Projects and their scopes, workspaces, tasks, checkpoints, webhooks. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A project is identified by its git remote, or else by a hash of its folder's path. Its name can clash only
 *       with the user's own and teammates' projects, and its scope never changes once assigned.
 *   <li>A workspace is a folder on a device, stored as a keyed hash. Its focus is the task that it is working on. A
 *       workspace that is not bound to a project yet takes the focus of other checkouts with the same remote or root
 *       commit.
 *   <li>While a project has several unfinished tasks, a call that completes or cancels one must name the task or the
 *       focus's revision, because another agent may have moved the focus.
 *   <li>Each checkpoint queues its webhook deliveries as jobs, so a receiver can neither delay nor fail it.
 * </ul>
 */
package dev.cairn.domain.tasks;
