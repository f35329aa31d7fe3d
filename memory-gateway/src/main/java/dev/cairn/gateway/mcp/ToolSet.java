package dev.cairn.gateway.mcp;

import dev.cairn.core.text.Labelled;

/**
 * What {@code ?tools=} can ask for, and so call. CORE is within STANDARD, and that within ALL; READONLY is STANDARD's
 * readers. Of CORE, only {@link CoreTools} are listed.
 */
public enum ToolSet implements Labelled {
    CORE,
    STANDARD,
    ALL,
    READONLY;

    boolean offers(Tool<?> tool) {
        return this == READONLY
                ? tool.access() == Tool.Access.READS && STANDARD.offers(tool)
                : tool.smallestSet().compareTo(this) <= 0;
    }
}
