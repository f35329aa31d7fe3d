package dev.cairn.gateway.mcp;

import dev.cairn.core.text.Labelled;

/**
 * The sets of tools that {@code ?tools=} chooses from. CORE is a part of STANDARD, which is a part of ALL. READONLY is
 * the tools of STANDARD that only read.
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
