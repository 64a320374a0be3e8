"""The method that applies source changes to a running app.

Only host-side backends implement it. It is not part of the wire protocol, so it is not in `METHOD_GROUPS`.
"""

from ..elements import Model
from .base import Method, MethodKind, Result

#: The refusal code for source that did not compile or load. The app still runs its previous code.
RELOAD_FAILED = "reload_failed"


class HotReloadParams(Model):
    restart: bool = False


HOT_RELOAD = Method("hot_reload", HotReloadParams, Result, MethodKind.ACTION)
