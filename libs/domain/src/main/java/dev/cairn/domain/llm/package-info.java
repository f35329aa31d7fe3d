/**
 * The one way to the LLM, with its switch, pause, daily cap and metering. It uses no other capability.
 */
package dev.cairn.domain.llm;
