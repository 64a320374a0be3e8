"""The interface through which the host reads an app's screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ...protocol.elements import Element
from ...protocol.selector import Selector

H = TypeVar("H")


@dataclass(frozen=True)
class SourceElement(Generic[H]):
    #: A `Source` sets `ref` and `parent` to any ids that are unique in the snapshot. `RefAllocator` replaces them.
    element: Element
    #: The data that the app's `Input` needs to address the element.
    handle: H


@dataclass(frozen=True)
class SourceSnapshot(Generic[H]):
    #: In reading order, each parent before its children.
    entries: Sequence[SourceElement[H]]
    route: str | None = None
    #: 0 when the app does not report its screen size.
    width: int = 0
    height: int = 0
    error_count: int = 0
    #: When this changes, as after a hot restart, every ref becomes stale.
    ref_scope: str | None = None

    @property
    def elements(self) -> tuple[Element, ...]:
        return tuple(entry.element for entry in self.entries)

    def get_self_and_ancestors(self, entry: SourceElement[H]) -> list[SourceElement[H]]:
        """Return `entry`, followed by its ancestors from the innermost to the outermost."""
        entries_by_ref: dict[str | None, SourceElement[H]] = {other.element.ref: other for other in self.entries}
        chain = [entry]
        while parent := entries_by_ref.get(chain[-1].element.parent):
            chain.append(parent)
        return chain


class Source(ABC, Generic[H]):
    """Reads the screen of one kind of app. `H` is the type of its element handles."""

    @abstractmethod
    async def read_snapshot(self) -> SourceSnapshot[H]:
        """Read the current screen.

        Raises:
            RefusalError: The screen cannot be read at the moment.
        """

    async def require_searchable(self) -> None:
        """Raise `RefusalError` if the app has no UI that a selector could match."""

    def add_lookup(self, selector: Selector) -> bool:
        """Include the elements that `selector` names in later snapshots, if this source omits some by default.

        Returns:
            Whether the next snapshot may contain additional elements.
        """
        return False

    def get_inconclusive_reason(self, selector: Selector) -> str | None:
        """Return why an element may exist although `selector` matched nothing in the latest snapshot, or None."""
        return None
