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
 *   <li>While a project has several unfinished tasks, a call that completes or cancels one must name the task, or give
 *       the revision number of the focus that it last saw. Otherwise another agent may have moved the focus unnoticed.
 *   <li>A checkpoint is a saved record of a task's progress. Its webhook deliveries are queued as jobs, so a receiver
 *       can neither delay the checkpoint nor make it fail.
 * </ul>
 */
package dev.cairn.domain.tasks;
