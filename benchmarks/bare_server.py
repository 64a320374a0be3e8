"""A minimal server on the `mcp` SDK: the baseline for start-up and for one call."""

from mcp.server.mcpserver import MCPServer

server = MCPServer("bare")


@server.tool()
async def echo(text: str) -> str:
    return text


server.run()
