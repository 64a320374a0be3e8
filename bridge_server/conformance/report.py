"""Formats the outcomes of a run as a table, as JSON and as JUnit XML."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from rich.console import Console
from rich.table import Table
from rich.text import Text

from .assertions import sanitize_text
from .bridge import Bridge
from .runner import Outcome, Status

_STATUS_COLORS = {Status.PASSED: "green", Status.FAILED: "red", Status.SKIPPED: "yellow", Status.NOT_RUN: "red"}
_JUNIT_TAGS = {Status.FAILED: "failure", Status.SKIPPED: "skipped", Status.NOT_RUN: "error"}


@dataclass(frozen=True)
class Report:
    """The outcomes of a run.

    Args:
        bridge: The bridge that was checked.
        outcomes: The outcomes that `run` yielded.
    """

    bridge: Bridge
    outcomes: Sequence[Outcome]

    @property
    def conforms(self) -> bool:
        """Whether every check ran or was skipped, and no MUST failed."""
        return not any(outcome.is_fatal for outcome in self.outcomes)

    def as_json(self) -> dict[str, object]:
        """Return the report as the JSON object that `mobile-bridge conformance --json` prints."""
        return {
            "url": self.bridge.url,
            "app_name": self.bridge.health.get("app_name"),
            "framework": self.bridge.health.get("framework"),
            "conforms": self.conforms,
            "summary": {source: _count_statuses(outcomes) for source, outcomes in self._group_by_source().items()},
            "checks": [
                {
                    "id": outcome.check.id,
                    "strength": outcome.check.strength,
                    "level": outcome.check.level,
                    "required_by": outcome.check.required_by,
                    "section": outcome.check.section,
                    "status": outcome.status,
                    "detail": outcome.detail,
                    "transcript": outcome.transcript,
                    "seconds": round(outcome.seconds, 3),
                }
                for outcome in self.outcomes
            ],
        }

    def as_junit(self) -> bytes:
        """Return JUnit XML in UTF-8. A failed SHOULD is written as skipped, so that CI agrees with the exit code."""
        root = ElementTree.Element("testsuites", name="mobile-bridge conformance")
        for source, outcomes in self._group_by_source().items():
            suite = ElementTree.SubElement(root, "testsuite", name=source, tests=str(len(outcomes)))
            for outcome in outcomes:
                case = ElementTree.SubElement(
                    suite,
                    "testcase",
                    name=outcome.check.id,
                    classname=outcome.check.section,
                    time=f"{outcome.seconds:.3f}",
                )
                if outcome.status is not Status.PASSED:
                    tag = _JUNIT_TAGS[outcome.status] if outcome.is_fatal else "skipped"
                    ElementTree.SubElement(case, tag, message=outcome.detail).text = outcome.explanation
            for attribute, tag in {"failures": "failure", "errors": "error", "skipped": "skipped"}.items():
                suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
        ElementTree.indent(root)
        return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))

    def print_summary(self, console: Console) -> None:
        """Print a table of all checks, the details of each failure and the totals to `console`."""
        for source, outcomes in self._group_by_source().items():
            console.print(_build_table(source, outcomes), "")
        for outcome in self.outcomes:
            if outcome.status is Status.FAILED:
                console.print(
                    Text(f"{outcome.check.id} ({outcome.check.strength}, {outcome.check.section})", "bold red")
                )
                console.print(Text(f"{outcome.explanation}\n"), soft_wrap=True)
        health = self.bridge.health
        console.print(
            Text(sanitize_text(f"{health.get('app_name', '?')} ({health.get('framework', '?')}) at {self.bridge.url}"))
        )
        for source, outcomes in self._group_by_source().items():
            counts = ", ".join(f"{count} {status}" for status, count in _count_statuses(outcomes).items() if count)
            console.print(
                Text(f"{source}: {counts}", "red" if any(outcome.is_fatal for outcome in outcomes) else "green")
            )

    def _group_by_source(self) -> dict[str, list[Outcome]]:
        groups: dict[str, list[Outcome]] = {}
        for outcome in self.outcomes:
            groups.setdefault(outcome.check.required_by, []).append(outcome)
        return groups


def _count_statuses(outcomes: Sequence[Outcome]) -> dict[str, int]:
    counts = Counter(outcome.status for outcome in outcomes)
    return {status.value: counts[status] for status in Status}


def _build_table(source: str, outcomes: Sequence[Outcome]) -> Table:
    table = Table(title=f"Required by {source}", title_justify="left", box=None, pad_edge=False)
    for heading in ("Check", "Rule", "Level", "Result"):
        table.add_column(heading, no_wrap=True)
    table.add_column("Note")
    for outcome in outcomes:
        note = Text("see below" if outcome.status is Status.FAILED else outcome.detail, "dim")
        table.add_row(
            outcome.check.id,
            outcome.check.strength,
            outcome.check.level,
            Text(outcome.status, _STATUS_COLORS[outcome.status]),
            note,
        )
    return table
