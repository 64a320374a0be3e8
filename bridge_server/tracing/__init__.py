"""Writes steps to a trace file, and converts a trace to an HTML page."""
