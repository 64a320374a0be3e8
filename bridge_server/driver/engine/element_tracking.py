"""Relates an element of an earlier screen to the current screen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ...protocol.elements import Bounds, Element
from ...protocol.locator import find_descendants
from ...protocol.methods.queries import ScreenSnapshot
from .screen_history import HistoryEntry


def index_by_ref(elements: Sequence[Element]) -> dict[str, Element]:
    return {element.ref: element for element in elements}


def iterate_ancestors(element: Element, elements_by_ref: Mapping[str, Element]) -> Iterator[Element]:
    """Yield the ancestors of `element`, nearest first."""
    for _ in elements_by_ref:  # Bounded, in case a faulty bridge reports a cycle.
        if element.parent is None or element.parent not in elements_by_ref:
            return
        element = elements_by_ref[element.parent]
        yield element


def find_successor(element: Element, before: ScreenSnapshot, after: ScreenSnapshot) -> Element | None:
    """Return what `element` of `before` is in `after`. A ref changes with the text, and when a row is reused."""
    if before.route != after.route:
        return None
    ancestors = iterate_ancestors(element, index_by_ref(before.elements))
    successor = None
    for original in reversed([element, *ancestors]):
        successor = _find_successor_in_parent(original, successor, before.elements, after.elements)
    return successor


def _find_successor_in_parent(
    element: Element, parent: Element | None, before: Sequence[Element], after: Sequence[Element]
) -> Element | None:
    """`parent` is the successor of the element's parent, if that has one."""
    peers = [other for other in before if (other.role, other.key) == (element.role, element.key)]
    candidates = [other for other in after if (other.role, other.key) == (element.role, element.key)]
    if unchanged := next((other for other in candidates if other.ref == element.ref), None):
        return unchanged
    # The rows of a list often share a key, even while the list has only one row.
    if element.key and len(peers) == 1 and element.role != "item":
        return next(iter(candidates), None)
    old_refs = {other.ref for other in before}
    candidates = [other for other in candidates if other.ref not in old_refs]
    same_name_peers = [other for other in peers if other.name == element.name]
    if (
        element.name
        and len(same_name_peers) == 1
        and (same := [other for other in candidates if other.name == element.name])
    ):
        return same[0]
    if element.parent and not parent:
        return None
    candidates = [other for other in candidates if other.parent == (parent.ref if parent else None)]
    if _can_be_replaced_by_adjacent_row(element, before, after):
        return None
    return next((other for other in candidates if _has_overlap(other.bounds, element.bounds)), None)


def _can_be_replaced_by_adjacent_row(element: Element, before: Sequence[Element], after: Sequence[Element]) -> bool:
    """A deleted row leaves its position to the next row, or to the previous one if the list is scrolled to its end.

    Only adjacent rows that have not moved rule that out.
    """
    size = element.role, element.bounds.width, element.bounds.height
    rows = [
        other
        for other in before
        if other.parent == element.parent and (other.role, other.bounds.width, other.bounds.height) == size
    ]
    if element.role != "item" and len(rows) == 1:
        return False
    positions = {(other.name, other.bounds) for other in after}
    index = rows.index(element)
    adjacent_rows = rows[max(index - 1, 0) : index] + rows[index + 1 : index + 2]
    if index == len(rows) - 1 or any((row.name, row.bounds) not in positions for row in adjacent_rows):
        return True
    ancestors = iterate_ancestors(element, index_by_ref(before))
    directions = next((ancestor.can_scroll for ancestor in ancestors if ancestor.can_scroll), ())
    return index == 0 and directions in (("up",), ("left",))  # The previous row was out of view.


def _has_overlap(first: Bounds, second: Bounds) -> bool:
    return (
        first.x < second.x + second.width
        and second.x < first.x + first.width
        and first.y < second.y + second.height
        and second.y < first.y + first.height
    )


def is_scrolled_out(element: Element, entry: HistoryEntry, after: ScreenSnapshot) -> bool:
    """Whether `element`, which was last listed in `entry`, left through a scroll and may still be in its scroller."""
    before = entry.screen
    if not entry.scroll_directions or before.route != after.route:
        return False
    ancestors = list(iterate_ancestors(element, index_by_ref(before.elements)))
    if before.revision is None:  # These backends do not report `can_scroll`, so any scroll may have moved it.
        return not _is_position_visible([element, *ancestors], before.elements, after.elements, can_scroll=None)
    scroller = next((other for other in ancestors if entry.scroll_directions & set(other.can_scroll)), None)
    if not scroller or not (current := find_successor(scroller, before, after)) or not current.can_scroll:
        return False
    return not _is_position_visible(
        [element, *ancestors[: ancestors.index(scroller)]],
        find_descendants(before.elements, [scroller]),
        find_descendants(after.elements, [current]),
        current.can_scroll,
    )


def _is_position_visible(
    path: Sequence[Element], before: Sequence[Element], after: Sequence[Element], can_scroll: Sequence[str] | None
) -> bool:
    """Whether `after` shows the former position of `path[0]`. The rest of `path` is its ancestors."""
    name_counts = Counter((other.role, other.name) for other in before)
    old_positions = {(other.name, other.bounds) for other in before if name_counts[other.role, other.name] == 1}
    if len(old_positions & {(other.name, other.bounds) for other in after}) * 2 > len(old_positions):
        return True  # The viewport is where it was.
    row = next((other for other in path if other.name and name_counts[other.role, other.name] == 1), None)
    if not row:
        return False
    old_names = [other.name for other in before if other.role == row.role and name_counts[row.role, other.name] == 1]
    new_names = [other.name for other in after if other.role == row.role]
    index = old_names.index(row.name)
    neighbors = old_names[max(index - 1, 0) : index] + old_names[index + 1 : index + 2]
    if not neighbors or any(name not in new_names for name in neighbors):
        return False
    if len(neighbors) == 2:
        return True
    # The row was at an edge of the viewport, so another row or the end of the list must show beyond its neighbor.
    edge_name, directions = (new_names[0], {"up", "left"}) if index == 0 else (new_names[-1], {"down", "right"})
    return edge_name != neighbors[0] or (can_scroll is not None and directions.isdisjoint(can_scroll))
