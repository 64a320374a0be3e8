"""Starts apps. Each module handles one kind of app or project, and `launcher` selects among them."""
