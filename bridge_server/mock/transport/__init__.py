"""HTTP, WebSocket and JSON-RPC, as specified in `protocol/README.md`."""
