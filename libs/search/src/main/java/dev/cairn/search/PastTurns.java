package dev.cairn.search;

import java.util.List;

/** What users said earlier on the very subject of a message, the strongest match first. */
public record PastTurns(List<Hit.OfTurn> turns) {}
