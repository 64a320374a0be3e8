"""Converts recorded steps to a pytest test."""
