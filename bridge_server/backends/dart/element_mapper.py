"""Maps widgets to the protocol's elements. Flutter builds a control from many widgets, which become one element."""

import re
from dataclasses import dataclass

from ...protocol.elements import Bounds, Direction, Element, Opaque
from ..host_side.geometry import EMPTY_BOUNDS, intersect_bounds
from ..host_side.secure_fields import is_secure_field
from ..host_side.source import SourceElement
from .widgets import ROLES_BY_TYPE, Widget, WidgetTree

_ACTIONS_BY_ROLE = {
    **dict.fromkeys(("button", "touchable", "item", "select", "slider"), ("tap",)),
    **dict.fromkeys(("switch", "checkbox"), ("tap", "set_value")),
    "field": ("tap", "enter_text"),
    "list": ("scroll",),
}
#: A scroller or a gesture detector inside a widget with one of these roles is part of its implementation.
_ATOMIC_ROLES = ("button", "text", "field", "switch", "checkbox", "slider", "select")
#: For each role, the field that is set from the widget's first text descendant.
_CAPTION_FIELDS_BY_ROLE = {
    "field": "label",
    "select": "value",
    **dict.fromkeys(("button", "touchable", "item", "dialog"), "text"),
}
#: Icon fonts use the private use areas of Unicode.
_ICON_PATTERN = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_PLATFORM_VIEW = Opaque(toolkit="a platform view", remedy="Flutter does not draw its content. Take a screenshot")


@dataclass(frozen=True)
class WidgetGeometry:
    """What `DartInput` needs to touch or scroll an element."""

    visible_bounds: Bounds
    #: See `Widget.can_scroll`.
    can_scroll: dict[Direction, bool] | None = None


@dataclass(eq=False)
class _Barrier:
    #: True for the barrier of a dialog or a menu, and False for that of a page.
    is_modal: bool = False


@dataclass(eq=False)
class _Node:
    role: str
    widget: Widget
    parent: "_Node | None"
    #: The intersection of the screen and the viewports of the node's scrollers.
    clip_bounds: Bounds
    covering_barrier: _Barrier | None = None

    def merge_widget(self, other: Widget) -> None:
        """Copy from `other` the fields that are None in this node's widget."""
        missing_fields = {name: value for name, value in vars(other).items() if getattr(self.widget, name) is None}
        self.widget = self.widget.model_copy(update=missing_fields)

    @property
    def visible_bounds(self) -> Bounds:
        return intersect_bounds(self.widget.bounds, self.clip_bounds) if self.widget.bounds else self.clip_bounds

    @property
    def child_clip_bounds(self) -> Bounds:
        return self.visible_bounds if self.role == "list" else self.clip_bounds

    @property
    def is_on_previous_page(self) -> bool:
        return self.covering_barrier is not None and not self.covering_barrier.is_modal


def map_widgets(tree: WidgetTree) -> list[SourceElement[WidgetGeometry]]:
    return [
        SourceElement(_build_element(node), WidgetGeometry(node.visible_bounds, node.widget.can_scroll))
        for node in _merge_captions(_build_nodes(tree, tree.screen_bounds or EMPTY_BOUNDS))
        if not (tree.has_offstage_pages and node.is_on_previous_page)
    ]


def _build_nodes(tree: WidgetTree, screen: Bounds) -> list[_Node]:
    nodes: list[_Node] = []
    ancestors: list[_Node] = []
    barrier = _Barrier()
    for widget in tree.widgets:
        while ancestors and ancestors[-1].widget.depth >= widget.depth:
            ancestors.pop()
        parent, role = ancestors[-1] if ancestors else None, _get_role(widget, screen)
        if role == "barrier":
            barrier, barrier_bounds = _Barrier(), widget.bounds or EMPTY_BOUNDS
            for node in nodes:
                if not node.covering_barrier and node not in ancestors and _is_covered(node, barrier_bounds):
                    node.covering_barrier = barrier
        elif role and parent and _is_part_of(parent, widget, role):
            parent.role = role if parent.role == "group" else parent.role
            parent.merge_widget(widget)
        elif role:
            clip_bounds = parent.child_clip_bounds if parent else screen
            nodes.append(_Node(role, widget, parent, clip_bounds))
            ancestors.append(nodes[-1])
        barrier.is_modal |= role in ("dialog", "menu")
    return nodes


def _get_role(widget: Widget, screen: Bounds) -> str | None:
    role = ROLES_BY_TYPE.get(widget.type, "text" if widget.text else None)
    # A gesture detector around a whole page only dismisses the keyboard.
    if role == "touchable" and (widget.tappable is False or (widget.bounds or EMPTY_BOUNDS).area > screen.area / 2):
        role = None
    return role or ("group" if widget.key else None)


def _is_part_of(parent: _Node, widget: Widget, role: str) -> bool:
    """Return whether `widget` belongs to the element of `parent`, instead of being an element itself."""
    if widget.key and parent.widget.key not in (None, widget.key):
        return False
    if parent.role in (*_ATOMIC_ROLES, "dialog") and role == parent.role:
        return True
    if parent.role in _ATOMIC_ROLES and role in ("touchable", "list"):
        return True
    if widget.bounds is None or widget.bounds != parent.widget.bounds:
        return False
    return parent.role == "group" or (role in ("touchable", parent.role) and not parent.widget.can_scroll)


def _is_covered(node: _Node, barrier_bounds: Bounds) -> bool:
    """Return whether the barrier covers most of `node`. A node that is scrolled out of view follows its parent."""
    if not node.visible_bounds.area:
        return not node.parent or bool(node.parent.covering_barrier)
    return 2 * intersect_bounds(node.visible_bounds, barrier_bounds).area > node.visible_bounds.area


def _merge_captions(nodes: list[_Node]) -> list[_Node]:
    """Name each control after its first text descendant. Omit that descendant and all icons, unless they have keys."""
    kept_nodes = []
    for node in nodes:
        if node.widget.text:
            text_without_icons = _ICON_PATTERN.sub("", node.widget.text).strip()
            node.widget = node.widget.model_copy(update={"text": text_without_icons or None})
        if node.role == "text":
            text, parent = node.widget.text, node.parent
            if text and parent and (field_name := _CAPTION_FIELDS_BY_ROLE.get(parent.role)):
                if not getattr(parent.widget, field_name):
                    parent.widget = parent.widget.model_copy(update={field_name: text})
                text = None if getattr(parent.widget, field_name) == text else text
            if not text and not node.widget.key:
                continue
        kept_nodes.append(node)
    return kept_nodes


def _build_element(node: _Node) -> Element:
    widget, role = node.widget, node.role
    raw_value = widget.value
    value = f"{raw_value:g}" if isinstance(raw_value, float) else raw_value if isinstance(raw_value, str) else None
    # flutter_skill reports a password like any other value, and an app can reveal one, so the names count too.
    is_secure = role == "field" and (bool(widget.secure) or is_secure_field(widget.key, widget.label, value=value))
    return Element(
        ref=str(id(node)),
        parent=node.parent and str(id(node.parent)),
        role="button" if role == "touchable" else role,
        bounds=widget.bounds or EMPTY_BOUNDS,
        key=widget.key,
        text=widget.text,
        label=None if widget.label == widget.text else widget.label,
        value=None if is_secure else value or None,
        min=widget.min,
        max=widget.max,
        actions=_ACTIONS_BY_ROLE.get(role, ()),
        can_scroll=tuple(direction for direction, can_move in (widget.can_scroll or {}).items() if can_move),
        enabled=widget.enabled is not False,
        visible=not widget.bounds or node.visible_bounds.area > 0,
        checked=raw_value if role in ("switch", "checkbox") and isinstance(raw_value, bool) else None,
        focused=bool(widget.focused),
        secure=is_secure,
        filled=is_secure and bool(widget.filled or value),
        busy=role == "progress" and value is None,
        covered=node.covering_barrier is not None,
        opaque=_PLATFORM_VIEW if role == "opaque" else None,
    )
