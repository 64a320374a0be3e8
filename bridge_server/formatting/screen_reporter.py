"""Formats each screen relative to the last one that a reply reported."""

from collections.abc import Sequence

from ..protocol.elements import Element
from ..protocol.methods.queries import ScreenSnapshot
from .diff import format_diff
from .outline import OutlineFormatter, filter_uncovered_elements


class ScreenReporter:
    """Keeps the baseline of diffs: the screen as the user knows it from the outlines and diffs so far."""

    def __init__(self, formatter: OutlineFormatter) -> None:
        self._formatter = formatter
        self._baseline: ScreenSnapshot | None = None

    def clear_baseline(self) -> None:
        """Make the next report a whole outline."""
        self._baseline = ScreenSnapshot(success=True)

    def report_outline(self, screen: ScreenSnapshot, offset: int = 0) -> str:
        """Return the outline of `screen` from element `offset` on, and make `screen` the baseline."""
        elements = filter_uncovered_elements(screen.elements)
        self._baseline = screen.model_copy(update={"elements": elements})
        text = self._formatter.format_outline(screen, elements, offset)
        if covered_count := len(screen.elements) - len(elements):
            text += f"\n({covered_count} covered elements are omitted)"
        return text

    def report_changes(
        self, before: ScreenSnapshot, after: ScreenSnapshot, reported_element: Element | None = None
    ) -> list[str]:
        """Return the diff from the baseline to `after`, or the whole outline of a new screen.

        Args:
            before: The baseline, if no screen has been reported yet.
            after: The new baseline.
            reported_element: An element whose line the reply's summary already contains.
        """
        baseline = self._baseline or before
        if baseline.route != after.route or not baseline.elements:
            return [self.report_outline(after)]
        old_elements, new_elements = baseline.elements, after.elements
        if filter_uncovered_elements(new_elements) is not new_elements:
            new_elements = _omit_modal_cover(old_elements, new_elements)
        self._baseline = after.model_copy(update={"elements": new_elements})
        if reported_element:
            old_elements = tuple(
                reported_element if element.ref == reported_element.ref else element for element in old_elements
            )
        return format_diff(old_elements, new_elements, self._formatter)


def _omit_modal_cover(baseline: Sequence[Element], elements: Sequence[Element]) -> tuple[Element, ...]:
    """Return `elements` without the changes that a dialog or menu implies.

    A covered element keeps the `covered` state that was last reported. One that was never reported is left out until it
    is uncovered, unless it replaces a reported element with the same key and role.
    """
    baseline_by_ref = {element.ref: element for element in baseline}
    baseline_by_key = {(element.key, element.role): element for element in baseline if element.key}
    kept_by_ref: dict[str, Element] = {}
    for element in elements:
        old = baseline_by_ref.get(element.ref) or baseline_by_key.get((element.key or "", element.role))
        if not element.covered:
            kept_by_ref[element.ref] = element
        elif old and (element.parent is None or element.parent in kept_by_ref):
            kept_by_ref[element.ref] = element.model_copy(update={"covered": old.covered})
    return tuple(kept_by_ref.values())
