"""Reads the widget tree with the best available extension: the host's own, flutter_skill's or the inspector's."""

import asyncio
import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from typing import Any

from pydantic import Field

from ...errors import BadReply, RpcError
from ...protocol.elements import Bounds, Model
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError
from .connection import NAVIGATOR_LIBRARY
from .inspector_client import InspectorClient
from .messages import Isolate
from .service import parse_vm_reply
from .vm_client import FLUTTER_SKILL_PREFIX, VmServiceClient
from .widgets import ROLES_BY_TYPE, Widget, WidgetTree

#: The extension that `tree_extension.dart` registers.
_TREE_EXTENSION = "ext.mobile_bridge.survey"
#: Each level of widgets is two levels of JSON, and Python decodes fewer than 1,000.
_MAX_TREE_DEPTH = 450
_STRING_KEY_PATTERN = re.compile(r"-\[<'(.*)'>\]$")

log = logging.getLogger(__name__)


class _ControlBounds(Model):
    x: int
    y: int
    width: int = Field(alias="w")
    height: int = Field(alias="h")


class Control(Model):
    """An interactive widget, as the flutter_skill package reports it."""

    ref: str
    type: str
    reported_bounds: _ControlBounds = Field(alias="bounds")
    text: str | None = None
    label: str | None = None
    value: bool | float | str | None = None
    min: float | None = None
    max: float | None = None
    enabled: bool = True

    @property
    def bounds(self) -> Bounds:
        return Bounds(**self.reported_bounds.model_dump())


async def read_controls(vm: VmServiceClient, isolate: Isolate) -> list[Control]:
    """Return flutter_skill's interactive widgets, except those that are not laid out and so have no bounds."""
    reply = await vm.call_isolate(isolate, FLUTTER_SKILL_PREFIX + "interactiveStructured")
    elements = reply.get("data", {}).get("elements", ())
    return [parse_vm_reply(Control, element) for element in elements if "bounds" in element]


class WidgetTreeReader:
    def __init__(self, vm: VmServiceClient) -> None:
        self._vm = vm
        #: Whether `_TREE_EXTENSION` could be registered, by isolate id.
        self._has_tree_extension: dict[str, bool] = {}

    async def read_tree(self, isolate: Isolate) -> WidgetTree:
        if isolate.id not in self._has_tree_extension:
            is_registered = _TREE_EXTENSION in isolate.extensions or await self._register_tree_extension(isolate)
            self._has_tree_extension[isolate.id] = is_registered
        try:
            if self._has_tree_extension[isolate.id]:
                with suppress(RpcError):
                    reply = await self._vm.call_isolate(isolate, _TREE_EXTENSION, roles=json.dumps(ROLES_BY_TYPE))
                    return parse_vm_reply(WidgetTree, reply)
            if isolate.has_extensions(FLUTTER_SKILL_PREFIX):
                return await self._read_from_flutter_skill(isolate)
            return await self._read_from_inspector(isolate)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise BadReply("the app's widget tree is malformed") from None

    async def _register_tree_extension(self, isolate: Isolate) -> bool:
        """Return False if that fails. It needs the expression compiler of `flutter run` or `flutter attach`."""
        if not (library := isolate.find_library(NAVIGATOR_LIBRARY)):
            return False
        lines = map(str.strip, files(__package__).joinpath("tree_extension.dart").read_text().splitlines())
        expression = " ".join(line for line in lines if not line.startswith("//"))
        try:
            await self._vm.call_isolate(isolate, "evaluate", targetId=library.id, expression=expression)
        except RpcError as error:
            log.info("The widget tree extension did not compile: %s", error.data)
            return False
        return True

    async def _read_from_flutter_skill(self, isolate: Isolate) -> WidgetTree:
        tree_reply, controls, stack_reply = await asyncio.gather(
            self._vm.call_isolate(isolate, FLUTTER_SKILL_PREFIX + "getWidgetTree", maxDepth=_MAX_TREE_DEPTH),
            read_controls(self._vm, isolate),
            self._vm.call_isolate(isolate, FLUTTER_SKILL_PREFIX + "getNavigationStack"),
        )
        controls_by_identity = {(control.type, control.bounds): control for control in controls}
        widgets = []
        for depth, node in _flatten_tree(tree_reply["tree"]):
            if depth == _MAX_TREE_DEPTH:
                message = f"the widget tree is more than {_MAX_TREE_DEPTH} levels deep"
                raise RefusalError(RefusalCode.TOO_LARGE, message, hint="Run `flutter attach`.")
            if "size" not in node:
                continue
            bounds = Bounds(**{name: round(value) for name, value in (node["position"] | node["size"]).items()})
            type_name = _strip_type_arguments(node["type"])
            control = controls_by_identity.get((node["type"], bounds)) or controls_by_identity.get((type_name, bounds))
            state = control.model_dump(exclude_none=True) if control else {}
            if ROLES_BY_TYPE.get(node["type"]) in ("touchable", "item"):
                state.pop("text", None)  # It may be the text of any descendant, even of another control.
            overrides = {"depth": depth, "type": type_name, "bounds": bounds, "tappable": bool(control)}
            widgets.append(Widget.model_validate(node | state | overrides))
        return WidgetTree(widgets=tuple(widgets), routes=stack_reply["stack"], has_offstage_pages=True)

    async def _read_from_inspector(self, isolate: Isolate) -> WidgetTree:
        """Read only the widgets that the app's own code created. The inspector reports no positions."""
        inspector = InspectorClient(self._vm, isolate)
        async with inspector.open_object_group() as group_name:
            root = await inspector.call_extension("getRootWidgetSummaryTreeWithPreviews", groupName=group_name)
            if not root:
                return WidgetTree()
            layout = await inspector.call_extension(
                "getLayoutExplorerNode", id=root["valueId"], groupName=group_name, subtreeDepth=0
            )
        size = layout.get("size")
        screen = size and Bounds(x=0, y=0, **{name: round(float(length)) for name, length in size.items()})
        widgets = (
            Widget(
                depth=depth,
                type=_strip_type_arguments(node.get("widgetRuntimeType", "")),
                key=match[1] if (match := _STRING_KEY_PATTERN.search(node.get("description", ""))) else None,
                text=node.get("textPreview"),
                bounds=None if depth else screen,
            )
            for depth, node in _flatten_tree(root)
        )
        return WidgetTree(widgets=tuple(widgets), has_offstage_pages=True)


def _flatten_tree(root: dict[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the depth and the node of `root` and of each descendant, in pre-order."""
    stack = [(0, root)] if root else []
    while stack:
        depth, node = stack.pop()
        yield depth, node
        stack += [(depth + 1, child) for child in reversed(node.get("children", ()))]


def _strip_type_arguments(type_name: str) -> str:
    return type_name.partition("<")[0]
