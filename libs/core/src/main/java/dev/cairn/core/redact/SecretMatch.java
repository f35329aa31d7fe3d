package dev.cairn.core.redact;

/** A stretch of text to replace, and the kind that its placeholder names. */
record SecretMatch(int start, int end, String kind) {}
