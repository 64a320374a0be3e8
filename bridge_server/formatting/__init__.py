"""Formats the engine's data as the text that people and agents read."""
