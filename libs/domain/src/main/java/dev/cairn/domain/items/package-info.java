/**
 * JSON values that programs keep, as LangGraph's store does. It uses no other capability.
 */
package dev.cairn.domain.items;
