import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge_server.protocol.elements import Bounds, Element
from bridge_server.protocol.locator import locate_element, normalize_text
from bridge_server.protocol.selector import Selector

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors"
CASES = [
    pytest.param(suite["tree"], case, id=case["name"])
    for suite in json.loads((VECTORS / "locate.json").read_bytes())
    for case in suite["cases"]
]


@pytest.mark.parametrize("case", json.loads((VECTORS / "fold.json").read_bytes()))
def test_normalize_text_matches_the_vectors(case):
    assert normalize_text(case["text"]) == case["folded"]


@pytest.mark.parametrize(("tree", "case"), CASES)
def test_locate_element_matches_the_vectors(tree, case):
    result = locate_element([Element(**fields) for fields in tree], Selector(**case["selector"]), case.get("action"))

    assert result.count == case["count"]
    if "ref" in case:
        assert result.outcome.ref == case["ref"]
    else:
        assert result.outcome.code == case["error"]
        assert [candidate.ref for candidate in result.outcome.candidates] == case.get("candidates", [])


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(min_size=1), st.text(st.characters(categories=["Lu", "Nd"]), min_size=1))
def test_a_substring_never_matches(prefix, suffix):
    button = Element(ref="@aa1", role="button", text=f"{prefix} {suffix}", bounds=Bounds(x=0, y=0, width=1, height=1))

    assert locate_element([button], Selector(text=prefix)).outcome.code == "not_found"
