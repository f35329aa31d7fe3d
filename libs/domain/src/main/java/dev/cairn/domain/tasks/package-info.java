/**
 * Projects and their scopes, workspaces, tasks, checkpoints, webhooks. It may use the capabilities that
 * docs/architecture.md lists before it.
 */
package dev.cairn.domain.tasks;
