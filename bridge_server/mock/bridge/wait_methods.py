"""The methods that wait for a condition. They read the tree when it changes, and never poll a static screen."""

import time

from bridge_server.protocol.elements import Element
from bridge_server.protocol.limits import MAX_CANDIDATES
from bridge_server.protocol.methods import waits
from bridge_server.protocol.methods.queries import FindElementResult
from bridge_server.protocol.methods.waits import WaitForGoneResult, WaitForIdleParams, WaitForIdleResult, WaitParams
from bridge_server.protocol.refusals import RefusalCode

from ..ui.animation import FRAME_SECONDS
from .errors import RefusalError
from .method_group import MethodGroup, MethodRegistry


class WaitMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(waits.WAIT_FOR_ELEMENT, self._wait_for_element)
        registry.add_method(waits.WAIT_FOR_GONE, self._wait_for_gone)
        registry.add_method(waits.WAIT_FOR_IDLE, self._wait_for_idle)

    async def _wait_for_element(self, params: WaitParams) -> FindElementResult:
        deadline = _compute_deadline(params.timeout)
        while True:
            try:
                result = await self.screen_reader.find_element(params)
            except RefusalError as error:
                result = FindElementResult(success=False, found=False, count=0, error=error.refusal)
            if result.found or not await self._wait_for_change(deadline):
                return result

    async def _wait_for_gone(self, params: WaitParams) -> WaitForGoneResult:
        deadline = _compute_deadline(params.timeout)
        while True:
            try:
                result = await self.screen_reader.find_element(params)
            except RefusalError as error:
                return WaitForGoneResult(success=False, gone=False, error=error.refusal)
            if result.error and result.error.code == RefusalCode.OPAQUE:
                return WaitForGoneResult(success=False, gone=False, error=result.error)
            if not result.found or not await self._wait_for_change(deadline):
                return WaitForGoneResult(success=True, gone=not result.found)

    async def _wait_for_idle(self, params: WaitForIdleParams) -> WaitForIdleResult:
        deadline = _compute_deadline(params.timeout)
        while True:
            try:
                await self.screen_reader.wait_for_ui_thread()
                moving = self._find_moving_elements(params.ignore) if self.display.animations else []
            except RefusalError as error:
                return WaitForIdleResult(success=False, idle=False, error=error.refusal)
            if not moving:
                return WaitForIdleResult(success=True, idle=True)
            if not await self._wait_for_change(deadline):
                return WaitForIdleResult(success=True, idle=False, moving=tuple(moving[:MAX_CANDIDATES]))

    def _find_moving_elements(self, ignore: list[str]) -> list[Element]:
        """Return the moving elements, except those whose ref or whose ancestor's ref is in `ignore`."""
        tree, ignored_refs = self.screen_reader.read_tree(), set(ignore)
        for element in tree.elements:  # A parent always precedes its children.
            if element.parent in ignored_refs:
                ignored_refs.add(element.ref)
        return [node.element for node in tree.nodes.values() if node.is_moving and node.element.ref not in ignored_refs]

    async def _wait_for_change(self, deadline: float) -> bool:
        """Wait until the screen may have changed. Return False immediately if `deadline` has passed."""
        timeout_seconds = deadline - time.monotonic()
        if timeout_seconds <= 0:
            return False
        thread = self.display.thread
        if self.display.animations or thread.is_blocked:
            timeout_seconds = min(timeout_seconds, FRAME_SECONDS)
        await thread.wait_for_change(timeout_seconds)
        return True


def _compute_deadline(timeout_ms: float) -> float:
    return time.monotonic() + timeout_ms / 1000
