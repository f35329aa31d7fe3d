package dev.cairn.core.identity;

/** A space as one user sees it: their own is always called {@code personal}. */
public record Space(long id, String name, SpaceRole role) {
    public static final String PERSONAL = "personal";
}
