"""Converts views to elements, and assigns their refs."""

import itertools
import random
import string
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bridge_server.protocol.elements import Element
from bridge_server.protocol.limits import MAX_ELEMENTS
from bridge_server.protocol.refusals import RefusalCode

from ..ui.display import Display
from ..ui.geometry import SCREEN, Rect
from ..ui.views import View
from .errors import build_refusal

_ROLES_NAMED_BY_CONTENT = ("button", "item", "tab")


class RefIdentity(NamedTuple):
    """The properties that a ref identifies. The ref becomes stale when any of them changes."""

    role: str
    key: str | None
    text: str | None
    label: str | None
    parent: str | None
    reuse_count: int


class InheritedState(NamedTuple):
    """What a view inherits from its ancestors."""

    left: int = 0
    top: int = 0
    clip: Rect = SCREEN
    parent: str | None = None
    reuse_count: int = 0
    is_covered: bool = False
    is_moving: bool = False
    #: The text view that names an ancestor. It is omitted from the tree unless it has a key (`element.naming`).
    caption: View | None = None


class TreeNode(NamedTuple):
    """An element and the view that it describes."""

    element: Element
    view: View
    bounds: Rect
    inherited: InheritedState
    is_moving: bool
    identity: RefIdentity
    #: Everything that `element` was built from. While it is unchanged, the same `element` object is reused.
    state: tuple[object, ...]

    @property
    def visible_bounds(self) -> Rect:
        return self.bounds.clip_to(self.inherited.clip)


@dataclass
class ElementTree:
    """A snapshot of all elements, in reading order."""

    nodes: dict[View, TreeNode]

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        return tuple(node.element for node in self.nodes.values())

    @cached_property
    def visible_elements(self) -> tuple[Element, ...]:
        return tuple(element for element in self.elements if element.visible)

    @cached_property
    def nodes_by_ref(self) -> dict[str, TreeNode]:
        return {node.element.ref: node for node in self.nodes.values()}


class TreeReader:
    def __init__(self, display: Display) -> None:
        self.display = display
        self.ref_prefix = "".join(random.SystemRandom().choices(string.ascii_lowercase, k=2))
        self._last_tree = ElementTree({})
        self._ref_numbers = itertools.count(1)
        self._version: int | None = None

    def read_tree(self) -> ElementTree:
        """Return the current tree, which is cached until the screen changes. Call it on the UI thread."""
        display = self.display
        if self._version != display.thread.version:
            nodes: dict[View, TreeNode] = {}
            for window in display.windows:
                self._visit_view(
                    window, InheritedState(is_covered=bool(display.modal) and window is display.screen.root), nodes
                )
            self._last_tree, self._version = ElementTree(nodes), display.thread.version
        if len(self._last_tree.nodes) > MAX_ELEMENTS:
            raise build_refusal(RefusalCode.TOO_LARGE, f"the screen has more than {MAX_ELEMENTS:,} elements")
        return self._last_tree

    def _visit_view(self, view: View, inherited: InheritedState, nodes: dict[View, TreeNode]) -> None:
        if view.hidden:
            return
        bounds = view.frame.offset_by(inherited.left, inherited.top)
        is_moving = inherited.is_moving or view in self.display.animations
        parent, caption = inherited.parent, inherited.caption
        reuse_count = inherited.reuse_count + view.reuse_count
        if view.key or (view.role and view is not caption):
            text = view.text
            if not text and view.role in _ROLES_NAMED_BY_CONTENT:
                caption = next((descendant for descendant in view.iterate_subtree() if descendant.role == "text"), None)
                text = caption.text if caption else None
            label = None if view.label == text else view.label
            identity = RefIdentity(view.role or "group", view.key, text, label, parent, reuse_count)
            nodes[view] = node = self._build_node(view, identity, bounds, inherited, is_moving)
            parent = node.element.ref
        if view.children:
            offset_x, offset_y = view.content_offset
            left, top, clip = bounds.x - offset_x, bounds.y - offset_y, bounds.clip_to(inherited.clip)
            child_state = InheritedState(left, top, clip, parent, reuse_count, inherited.is_covered, is_moving, caption)
            for child in view.children:
                self._visit_view(child, child_state, nodes)

    def assign_ref(self, view: View, identity: RefIdentity) -> str:
        previous = self._last_tree.nodes.get(view)
        if previous and previous.identity == identity:
            return previous.element.ref
        return f"@{self.ref_prefix}{next(self._ref_numbers)}"

    def _build_node(
        self, view: View, identity: RefIdentity, bounds: Rect, inherited: InheritedState, is_moving: bool
    ) -> TreeNode:
        is_visible, view_state = bounds.overlaps_rect(inherited.clip), view.get_state()
        state = (identity, bounds, is_visible, inherited.is_covered, view.enabled, view.actions, view_state)
        previous = self._last_tree.nodes.get(view)
        if previous and previous.state == state:
            return TreeNode(previous.element, view, bounds, inherited, is_moving, identity, state)

        # Only the fields that are set here are serialized, so empty and default values are omitted.
        fields = {**identity._asdict(), "actions": view.actions, "covered": inherited.is_covered, **view_state}
        set_fields = {name: value for name, value in fields.items() if value or name in ("checked", "min", "max")}
        set_fields |= {name: False for name, value in (("enabled", view.enabled), ("visible", is_visible)) if not value}
        element = Element.model_validate(
            {"ref": self.assign_ref(view, identity), "bounds": bounds._asdict(), **set_fields}
        )
        return TreeNode(element, view, bounds, inherited, is_moving, identity, state)
