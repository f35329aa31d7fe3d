package dev.cairn.gateway.mcp;

import java.util.List;

/** A bean that offers the MCP tools of one capability. */
public interface ToolProvider {
    List<Tool<?>> tools();
}
