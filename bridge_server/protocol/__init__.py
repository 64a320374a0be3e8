"""The messages of `protocol/` as types, and the logic that all bridges share. Nothing here does I/O."""
