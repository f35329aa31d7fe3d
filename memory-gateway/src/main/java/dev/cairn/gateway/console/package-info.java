/**
 * The console: what all pages share is here, and each section's pages are in a package below. A page is a JAX-RS resource
 * with a checked template. It calls domain services, and never a repository or the LLM.
 */
package dev.cairn.gateway.console;
