"""The reference app in Python, with an embedded bridge.

`transport` receives a request, and `bridge` executes it on `ui`, a small UI toolkit. `reference` is the app, built
with that toolkit.
"""

from .server import MockServer, run

__all__ = ["MockServer", "run"]
