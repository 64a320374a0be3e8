"""Finds running apps. Each module is one strategy, and `finder` runs them and selects an app."""
