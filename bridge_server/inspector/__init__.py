"""A local page that shows a running app as an agent reads it. `server` serves it, and `handlers` defines its API."""
