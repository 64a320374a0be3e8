"""Formats the difference between two snapshots of a screen.

The text is complete: applied to the outline of the first snapshot, it produces the outline of the second.

- `- X` removes X and its descendants. `- X to Y: N elements` removes the N consecutive lines from X to Y.
- `~ X` replaces the line with the ref of X or, for a new ref, the only line with its role and key.
- `+ X` inserts a line and `> X` moves one. Both have their indentation in the outline, and go to its end unless a line
  `after Y:` or `at the top:` precedes them.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from ..protocol.elements import Element
from ..protocol.screen_diff import Diff, compute_diff
from .outline import MAX_INDENT_WIDTH, MAX_REPLY_LENGTH, OutlineFormatter, indent_elements

_MAX_NAMED_REMOVAL_COUNT = 5


def format_diff(before: Sequence[Element], after: Sequence[Element], formatter: OutlineFormatter) -> list[str]:
    """Return the lines that turn the outline of `before` into that of `after`, within the reply's length limit."""
    changes = compute_diff(before, after, compare_covered=True)
    entries = chain(
        _format_removals(changes.removed, before, formatter),
        ((f"~ {formatter.format_line(element)}", 1) for element in changes.changed),
        _format_insertions(changes, after, formatter),
    )
    lines: list[str] = []
    remaining_length, omitted_count = MAX_REPLY_LENGTH, len(changes)
    for line, change_count in entries:
        if (remaining_length := remaining_length - len(line) - 1) < 0:
            return [*lines, f"… {omitted_count} more changes: inspect shows the screen"]
        lines.append(line)
        omitted_count -= change_count
    return lines


def _format_removals(
    removed: Sequence[Element], before: Sequence[Element], formatter: OutlineFormatter
) -> Iterator[tuple[str, int]]:
    """Yield each line with the number of elements that it removes. A range holds only consecutive elements."""
    if not removed:
        return
    removed_refs = {element.ref for element in removed}
    use_ranges = sum(element.parent not in removed_refs for element in removed) > _MAX_NAMED_REMOVAL_COUNT
    for is_removed, group in groupby(indent_elements(before), lambda entry: entry[1].ref in removed_refs):
        if not is_removed:
            continue
        indents, run = zip(*group, strict=True)
        run_refs = {element.ref for element in run}
        root_indexes = [index for index, element in enumerate(run) if element.parent not in run_refs]
        starts = [0] if use_ranges else root_indexes
        for start, end in zip(starts, [*starts[1:], len(run)], strict=True):
            line = f"- {formatter.format_name(run[start])}"
            # At the maximum indentation, the outline does not show which lines are descendants.
            has_unclear_descendants = end - start > 1 and len(indents[start]) == MAX_INDENT_WIDTH
            if has_unclear_descendants or (use_ranges and len(root_indexes) > 1):
                line += f" to {formatter.format_name(run[end - 1])}: {end - start} elements"
            yield line, end - start


def _format_insertions(
    changes: Diff, after: Sequence[Element], formatter: OutlineFormatter
) -> Iterator[tuple[str, int]]:
    """Yield each line with the number of changes that it reports: 1, or 0 for a position."""
    marks = {element.ref: "+" for element in changes.added} | {element.ref: ">" for element in changes.moved}
    if not marks:
        return
    previous, has_position = None, False
    for is_inserted, group in groupby(indent_elements(after), lambda entry: entry[1].ref in marks):
        run = list(group)
        if is_inserted:
            if has_position or run[-1][1] is not after[-1]:
                has_position = True
                yield f"after {formatter.format_name(previous)}:" if previous else "at the top:", 0
            yield from (
                (f"{marks[element.ref]} {indent}{formatter.format_line(element)}", 1) for indent, element in run
            )
        previous = run[-1][1]
