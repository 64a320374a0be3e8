"""The MCP frontend. It is imported only on use, because the MCP SDK is slow to load."""
