/** Tests that need a large download or a second build. No suite runs them; CONTRIBUTING.md has the command. */
package dev.cairn.evals.trials;
