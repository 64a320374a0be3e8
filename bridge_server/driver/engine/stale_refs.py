"""Prevents a ref of one app instance from naming an element of the next.

A bridge picks two random letters as its ref prefix at launch, so one instance in 676 issues the same refs as the last.
"""

from collections import deque
from collections.abc import Sequence

from ...protocol.methods.base import ActionResult, Result
from ...protocol.methods.gestures import DragParams
from ...protocol.methods.queries import ScreenSnapshot
from ...protocol.selector import Selector

_MAX_RESULT_REF_COUNT = 1000


class StaleRefTracker:
    """Contains the refs that were valid when the last instance ended."""

    def __init__(self) -> None:
        self._stale_refs: set[str] = set()
        self._screen_refs: Sequence[str] = ()
        self._result_refs: deque[str] = deque(maxlen=_MAX_RESULT_REF_COUNT)

    def __contains__(self, ref: object) -> bool:
        return ref in self._stale_refs

    def record_result(self, result: Result) -> None:
        if isinstance(result, ScreenSnapshot) and (result.order or result.elements):
            self._screen_refs = result.order or [element.ref for element in result.elements]
        elif isinstance(result, ActionResult) and result.element:
            self._result_refs.append(result.element.ref)

    def invalidate_refs(self) -> None:
        """Mark the recorded refs as stale, because their instance has ended."""
        self._stale_refs = {*self._result_refs, *self._screen_refs}
        self._screen_refs = ()
        self._result_refs.clear()

    def has_stale_ref(self, params: object) -> bool:
        """Check only `target`, which is where a caller's ref goes. The host takes `ref` from a current snapshot."""
        if not self._stale_refs or not isinstance(params, Selector):
            return False
        nested_selectors = params.scope, params.to if isinstance(params, DragParams) else None
        return params.target in self._stale_refs or any(map(self.has_stale_ref, nested_selectors))
