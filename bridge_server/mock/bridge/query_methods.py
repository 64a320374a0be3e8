"""The methods that read the screen."""

import asyncio
import base64
import io
import itertools
from typing import Any, NamedTuple

from bridge_server.protocol.elements import Element
from bridge_server.protocol.methods import queries
from bridge_server.protocol.methods.base import NoParams
from bridge_server.protocol.methods.queries import (
    FindElementParams,
    FindElementResult,
    GetTextResult,
    InspectParams,
    ScreenshotParams,
    ScreenshotResult,
    ScreenSnapshot,
)
from bridge_server.protocol.selector import Selector

from ..ui.geometry import SCREEN
from ..ui.painter import render_display
from .method_group import BridgeContext, MethodGroup, MethodRegistry
from .screen_reader import require_selector


class _CachedSnapshot(NamedTuple):
    elements: tuple[Element, ...]
    revision: int


class QueryMethods(MethodGroup):
    def __init__(self, context: BridgeContext) -> None:
        super().__init__(context)
        self._revisions = itertools.count(1)
        #: The last snapshot for each pair of `off_screen` and `includePositions`. No two pairs share a revision,
        #: so `since` from one kind of snapshot never matches another kind.
        self._snapshots: dict[tuple[bool, bool], _CachedSnapshot] = {}

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(queries.INSPECT, self._inspect_screen)
        registry.add_method(queries.INSPECT_INTERACTIVE, self._inspect_interactive)
        registry.add_method(queries.FIND_ELEMENT, self._find_element)
        registry.add_method(queries.GET_TEXT, self._get_text)
        registry.add_method(queries.SCREENSHOT, self._take_screenshot)

    async def _inspect_screen(self, params: InspectParams) -> ScreenSnapshot | dict[str, Any]:
        await self.screen_reader.wait_for_ui_thread()
        tree = self.screen_reader.read_tree()
        elements = tree.elements if params.off_screen else tree.visible_elements
        snapshot_kind = (params.off_screen, params.includePositions)
        previous = self._snapshots.get(snapshot_kind)
        revision = previous.revision if previous and previous.elements == elements else next(self._revisions)
        self._snapshots[snapshot_kind] = _CachedSnapshot(elements, revision)
        screen = ScreenSnapshot(
            success=True,
            route=self.display.screen.route,
            width=SCREEN.width,
            height=SCREEN.height,
            revision=revision,
            error_count=self.context.log_store.errors.next,
        )
        if not self.display.active:
            screen = screen.model_copy(update={"active": False})
        if params.since == revision:
            return screen.model_copy(update={"unchanged": True})
        if params.includePositions:
            return screen.model_dump(exclude_unset=True) | {"elements": list(map(_add_legacy_fields, elements))}
        if params.changes_only and previous and previous.revision == params.since:
            unchanged_ids = set(map(id, previous.elements))  # `TreeReader` reuses the object of an unchanged element.
            changed = tuple(element for element in elements if id(element) not in unchanged_ids)
            order = tuple(element.ref for element in elements)
            return screen.model_copy(update={"order": order, "elements": changed})
        return screen.model_copy(update={"elements": elements})

    async def _inspect_interactive(self, _: NoParams) -> dict[str, Any]:
        await self.screen_reader.wait_for_ui_thread()
        visible_elements = self.screen_reader.read_tree().visible_elements
        elements = [_add_legacy_fields(element) for element in visible_elements if element.actions]
        return {"success": True, "elements": elements, "summary": f"{len(elements)} interactive elements"}

    async def _find_element(self, params: FindElementParams) -> FindElementResult:
        return await self.screen_reader.find_element(params, params.action)

    async def _get_text(self, selector: Selector) -> GetTextResult:
        require_selector(selector)
        await self.screen_reader.wait_for_ui_thread()
        element = self.screen_reader.find_node(selector).element
        return GetTextResult(success=True, text=element.content, element=element)

    async def _take_screenshot(self, params: ScreenshotParams) -> ScreenshotResult:
        scale = min(params.scale, int(params.maxWidth) / SCREEN.width) if params.maxWidth else params.scale
        width, height = (max(1, round(size * scale)) for size in (SCREEN.width, SCREEN.height))
        await self.screen_reader.wait_for_ui_thread()
        png = io.BytesIO()
        await asyncio.to_thread(render_display(self.display, width, height).save, png, "PNG", compress_level=3)
        image = base64.b64encode(png.getvalue()).decode()
        return ScreenshotResult(success=True, image=image, format="png", width=width, height=height)


def _add_legacy_fields(element: Element) -> dict[str, Any]:
    """Return `element` as a dict that also has the fields that flutter-skill's host reads."""
    fields = element.model_dump(exclude_unset=True)
    fields["bounds"] |= {"w": element.bounds.width, "h": element.bounds.height}
    required_fields = {"visible": element.visible, "enabled": element.enabled, "actions": element.actions}
    return fields | required_fields | {"type": element.role, "clickable": "tap" in element.actions}
