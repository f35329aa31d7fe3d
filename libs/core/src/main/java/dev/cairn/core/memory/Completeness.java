package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/**
 * Rates how well a memory reflects the turns that it quotes as evidence. It covers them fully ({@code COMPLETE}), gives
 * only their outline ({@code GIST}), or says something that they do not ({@code MISMATCH}).
 */
public enum Completeness implements Labelled {
    COMPLETE,
    GIST,
    MISMATCH
}
