"""Connections to an app: how its address is reached, and the JSON-RPC client."""
