"""Allocates refs that stay the same from one snapshot to the next."""

import itertools
import random
import string
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from ...protocol.elements import Element
from .source import H, SourceElement, SourceSnapshot

# Shared by all connections, so that no two of them allocate the same ref.
_ref_numbers = itertools.count(1)


class RefAllocator:
    """Reuses an element's ref from the previous snapshot only if its identity is unambiguous."""

    def __init__(self) -> None:
        self._prefix = "@" + "".join(random.choices(string.ascii_lowercase, k=2))
        self._previous_refs: dict[Hashable, str] = {}

    def assign_refs(self, snapshot: SourceSnapshot[H]) -> SourceSnapshot[H]:
        """Return `snapshot` with protocol refs in place of the source's ids."""
        refs_by_source_id: dict[str | None, str] = {}
        refs_by_identity: dict[Hashable, str] = {}
        entries = []
        for entry, signature in zip(snapshot.entries, _build_signatures(snapshot.elements), strict=True):
            parent_ref = refs_by_source_id.get(entry.element.parent)
            identity = snapshot.ref_scope, snapshot.route, parent_ref, signature
            ref = self._previous_refs.get(identity) or f"{self._prefix}{next(_ref_numbers)}"
            refs_by_source_id[entry.element.ref] = refs_by_identity[identity] = ref
            element = entry.element.model_copy(update={"ref": ref, "parent": parent_ref})
            entries.append(SourceElement(element, entry.handle))
        self._previous_refs = refs_by_identity
        return replace(snapshot, entries=entries)


def _build_signatures(elements: Sequence[Element]) -> list[Hashable]:
    """Return, for each element, a value that distinguishes it from its siblings.

    Siblings with equal names, such as the "Delete" button of every row, are distinguished by their position, their
    count and their neighbors. When a row is removed or recycled, their refs become stale instead of passing to the next
    row. If the neighbors are equal too, the bounds are included, so any movement makes the refs stale.
    """
    names = [(element.role, element.key, element.text, element.label) for element in elements]
    groups = [(element.parent, name) for element, name in zip(elements, names, strict=True)]
    neighborhoods = [tuple(names[max(index - 1, 0) : index + 2]) for index in range(len(names))]
    neighborhood_counts = Counter(zip(groups, neighborhoods, strict=True))
    indistinct_groups = {group for (group, _), count in neighborhood_counts.items() if count > 1}
    group_sizes, positions = Counter(groups), Counter[Hashable]()
    signatures: list[Hashable] = []
    for element, name, group, neighborhood in zip(elements, names, groups, neighborhoods, strict=True):
        positions[group] += 1
        bounds = element.bounds if group in indistinct_groups else None
        size = group_sizes[group]
        signatures.append(name if size == 1 else (name, positions[group], size, neighborhood, bounds))
    return signatures
