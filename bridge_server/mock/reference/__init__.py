"""The app of `protocol/reference-app.md`, one module per screen."""
