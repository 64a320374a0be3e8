"""Access to the element tree from a request."""

import asyncio

from bridge_server.protocol.elements import Action
from bridge_server.protocol.limits import BUSY_TIMEOUT_MS
from bridge_server.protocol.locator import MatchResult, locate_element
from bridge_server.protocol.methods.queries import FindElementResult
from bridge_server.protocol.refusals import Refusal, RefusalCode
from bridge_server.protocol.selector import Selector

from ..ui.display import Display
from .actionability import ActionabilityChecker
from .errors import InvalidParamsError, RefusalError, build_refusal
from .tree import ElementTree, TreeNode, TreeReader


class ScreenReader:
    """Call the synchronous methods only on the UI thread: after `wait_for_ui_thread` and before the next `await`."""

    def __init__(self, display: Display, tree_reader: TreeReader, checker: ActionabilityChecker) -> None:
        self.tree_reader = tree_reader
        self._display = display
        self._checker = checker

    async def wait_for_ui_thread(self) -> None:
        """Return on the UI thread, or refuse with `busy` if it stays blocked for `BUSY_TIMEOUT_MS`."""
        if self._display.thread.is_blocked:
            try:
                async with asyncio.timeout(BUSY_TIMEOUT_MS / 1000):
                    await self._display.thread.wait_until_unblocked()
            except TimeoutError:
                message = f"the UI thread has been blocked for {BUSY_TIMEOUT_MS} ms, so the request was cancelled"
                raise build_refusal(RefusalCode.BUSY, message) from None
        self._display.advance_animations()

    def read_tree(self) -> ElementTree:
        return self.tree_reader.read_tree()

    def find_node(self, selector: Selector, action: Action | None = None) -> TreeNode:
        """Return the node that `selector` matches, or raise the locator's refusal."""
        outcome = self._locate_element(selector, action).outcome
        if isinstance(outcome, Refusal):
            raise RefusalError(outcome)
        return self.read_tree().nodes_by_ref[outcome.ref]

    async def find_element(self, selector: Selector, action: Action | None = None) -> FindElementResult:
        """Wait for the UI thread, and return the result of `find_element`, in which `covered` is exact."""
        require_selector(selector)
        await self.wait_for_ui_thread()
        match = self._locate_element(selector, action)
        outcome, count = match.outcome, match.count
        if isinstance(outcome, Refusal):
            return FindElementResult(success=False, found=count > 0, count=count, error=outcome)
        if self._checker.is_covered(self.read_tree().nodes_by_ref[outcome.ref]):
            outcome = outcome.model_copy(update={"covered": True})
        return FindElementResult(
            success=True, found=count > 0, count=count, element=outcome, active=self._display.active
        )

    def _locate_element(self, selector: Selector, action: Action | None) -> MatchResult:
        tree = self.read_tree()
        return locate_element(
            tree.elements, selector, action, lambda element: self._checker.is_covered(tree.nodes_by_ref[element.ref])
        )


def require_selector(selector: Selector) -> None:
    if selector.is_empty:
        raise InvalidParamsError("one of ref, target, key, text, label or role is required")


def has_selector(params: Selector) -> bool:
    """Return whether `params` names an element, for a method whose selector is optional.

    `within` alone is rejected, because ignoring it would apply the action to an unintended element.
    """
    if params.scope:
        require_selector(params)
    return not params.is_empty
