package dev.cairn.core.redact;

/** The position of a secret in a text, and the kind of secret that its placeholder will name. */
record SecretMatch(int start, int end, String kind) {}
