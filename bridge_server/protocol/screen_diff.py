"""The difference between two snapshots of a screen."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import compress, count
from operator import attrgetter, is_not

from .elements import Element

_get_state = attrgetter(
    *("value", "min", "max", "enabled", "visible", "checked", "selected", "focused", "secure", "filled", "busy"),
    *("error", "can_scroll"),
)
_get_identity = attrgetter("key", "role")

_SnapshotPair = tuple[Sequence[Element], Sequence[Element]]


@dataclass(frozen=True)
class Diff:
    added: Sequence[Element] = ()
    changed: Sequence[Element] = ()
    removed: Sequence[Element] = ()
    #: Elements whose parent or order among the others changed. New bounds alone are no move.
    moved: Sequence[Element] = ()

    def __len__(self) -> int:
        return len(self.added) + len(self.changed) + len(self.removed) + len(self.moved)


def compute_diff(before: Sequence[Element], after: Sequence[Element], *, compare_covered: bool = False) -> Diff:
    """Compare two snapshots. `covered` is ignored by default, because a dialog changes it for the whole screen."""
    if before is after:
        return Diff()
    # Most actions change a few elements in place, and snapshots share their unchanged elements. So compare only the
    # positions that differ first. An addition, a removal or a move also depends on the other elements.
    if len(before) == len(after):
        indexes = list(compress(count(), map(is_not, before, after)))
        if len(indexes) * 2 < len(after):
            old_elements, new_elements = ([elements[index] for index in indexes] for elements in (before, after))
            diff = _compare_elements(old_elements, new_elements, (before, after), compare_covered)
            if len(diff) == len(diff.changed):
                return diff
    return _compare_elements(before, after, (before, after), compare_covered)


def _compare_elements(
    before: Sequence[Element], after: Sequence[Element], snapshots: _SnapshotPair, compare_covered: bool
) -> Diff:
    """Compare `before` with `after`, which are the whole of `snapshots` or the same positions in each."""
    old_by_ref = {element.ref: element for element in before}
    new_refs = [element.ref for element in after]
    moved_refs: set[str] = set()
    removed: list[Element] = []
    renamed: dict[str, str] = {}
    if new_refs != list(old_by_ref):
        renamed = _find_renamed_refs(old_by_ref, after, snapshots)
        old_refs = [renamed.get(ref, ref) for ref in old_by_ref]
        old_by_ref = dict(zip(old_refs, old_by_ref.values(), strict=True))
        remaining_refs = set(new_refs)
        removed = [element for ref, element in old_by_ref.items() if ref not in remaining_refs]
        moved_refs = _find_reordered_refs(
            [ref for ref in old_refs if ref in remaining_refs], [ref for ref in new_refs if ref in old_by_ref]
        )
    added, changed = [], []
    for element in after:
        if (old := old_by_ref.get(element.ref)) is None:
            added.append(element)
            continue
        if element.parent in moved_refs:
            moved_refs.add(element.ref)
        if old is element:
            continue
        if element.parent != renamed.get(old.parent or "", old.parent):
            moved_refs.add(element.ref)
        is_cover_changed = compare_covered and old.covered != element.covered
        if old.ref != element.ref or _get_state(old) != _get_state(element) or is_cover_changed:
            changed.append(element)
    moved = [element for element in after if element.ref in moved_refs] if moved_refs else []
    return Diff(added, changed, removed, moved)


def _find_renamed_refs(
    old_by_ref: Mapping[str, Element], after: Sequence[Element], snapshots: _SnapshotPair
) -> dict[str, str]:
    """Map the old ref to the new one for each element whose text changed, such as "Count: 0" to "Count: 1".

    New text makes a ref stale, so such an element is recognized by its parent and by a key and role that are unique in
    both snapshots.
    """
    added_keys = {element.key for element in after if element.ref not in old_by_ref and element.key}
    old_by_identity, new_by_identity = (_index_unique_elements(elements, added_keys) for elements in snapshots)
    renamed: dict[str, str] = {}
    for identity, element in new_by_identity.items():
        old = old_by_identity.get(identity)
        if old and element.ref not in old_by_ref and element.parent == renamed.get(old.parent or "", old.parent):
            renamed[old.ref] = element.ref
    return renamed


def _index_unique_elements(elements: Iterable[Element], keys: set[str]) -> dict[object, Element]:
    keyed = [(_get_identity(element), element) for element in elements if element.key in keys]
    counts = Counter(identity for identity, _ in keyed)
    return {identity: element for identity, element in keyed if counts[identity] == 1}


def _find_reordered_refs(old_order: list[str], new_order: list[str]) -> set[str]:
    if old_order == new_order:
        return set()
    blocks = SequenceMatcher(None, old_order, new_order, autojunk=False).get_matching_blocks()
    return set(new_order).difference(*(new_order[block.b : block.b + block.size] for block in blocks))
