"""The checks match the rules in the text of the specification."""

import re

import pytest

from bridge_server.conformance import CHECKS, select
from tests.support.reference_apps import ROOT

PAGES = ("protocol/README.md", "protocol/methods.md")
RULE_PATTERN = re.compile(r"^- `([a-z_]+\.[a-z-]+)` (.*(?:\n  .*)*)", re.MULTILINE)


def read_rules():
    """Yield the id, strength and section of each rule."""
    for page in PAGES:
        text = (ROOT / page).read_text(encoding="utf-8")
        for rule in RULE_PATTERN.finditer(text):
            headings = re.findall(r"^(?:##? (.*)|### (Refs))$", text[: rule.start()], re.MULTILINE)
            anchor = "".join(headings[-1]).lower().replace("'", "").replace(" ", "-")
            yield rule[1], "MUST" if "MUST" in rule[2] else "SHOULD", f"{page}#{anchor}"


def test_each_rule_has_a_check_with_its_strength_and_section():
    assert [(check.id, check.strength, check.section) for check in CHECKS.values()] == list(read_rules())


@pytest.mark.parametrize("page", PAGES)
def test_must_and_should_appear_only_in_rules(page):
    prose = RULE_PATTERN.sub("", (ROOT / page).read_text(encoding="utf-8"))
    assert [line for line in prose.splitlines() if re.search("MUST|SHOULD", line) and "RFC 2119" not in line] == []


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        (["act.once"], ["act.once"]),
        (["Go_Back"], ["go_back.pops", "go_back.root"]),
        (["*.shape"], ["refusal.shape", "element.shape"]),
        (["notify.crash, ws.ping", "ws.ping"], ["ws.ping", "notify.crash"]),
        ([], list(CHECKS)),
    ],
)
def test_selection_keeps_the_order_of_the_specification(names, rules):
    assert [check.id for check in select(names)] == rules


def test_the_two_levels_partition_the_checks():
    assert sorted(check.id for check in select(["protocol"]) + select(["behaviour"])) == sorted(CHECKS)
