"""The actions on the UI, one module per method group. Each validates its arguments and returns an `Outcome`."""
