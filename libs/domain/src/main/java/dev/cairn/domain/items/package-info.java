/**
 * Items: JSON values that programs store under a namespace and a key, as in the store of the LangGraph agent framework.
 * It uses no other capability.
 */
package dev.cairn.domain.items;
