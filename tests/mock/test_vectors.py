"""The mock against the vectors in `protocol/vectors/` that it shares with the SDKs."""

import json

import pytest

from bridge_server.mock.bridge.actionability import get_touch_points
from bridge_server.mock.bridge.tree import TreeReader
from bridge_server.mock.ui.display import Display, Screen
from bridge_server.mock.ui.geometry import SCREEN, Point, Rect
from bridge_server.mock.ui.layouts import Scroller
from bridge_server.mock.ui.views import Field, Slider, View
from tests.support.reference_apps import ROOT

SUBJECT_FACTORIES = {
    "button": lambda: View(role="button", on_tap=lambda: None),
    "field": Field,
    "slider": Slider,
    "list": lambda: Scroller(children=[View(frame=Rect(0, 0, 200, 2000))]),
}


def load_vectors(file_name):
    return json.loads((ROOT / "protocol" / "vectors" / file_name).read_bytes())


@pytest.mark.parametrize("case", load_vectors("touch-points.json"), ids=lambda case: case["name"])
def test_touch_points_match_the_vectors(case):
    assert [list(point) for point in get_touch_points(Rect(**case["bounds"]))] == case["points"]


@pytest.mark.parametrize(
    "case",
    load_vectors("check-order.json"),
    ids=lambda case: "-".join([case["method"], case["role"], *case["conditions"]]),
)
async def test_the_order_of_checks_matches_the_vectors(client, mock, case):
    conditions, display = case["conditions"], mock.app.display
    subject = SUBJECT_FACTORIES[case["role"]]()
    subject.key, subject.frame = "subject", Rect(20, 2000 if "off_screen" in conditions else 100, 200, 100)
    subject.hidden, subject.enabled = "missing" in conditions, "disabled" not in conditions
    cover = View(role="group", frame=SCREEN, hidden="covered" not in conditions)
    display.replace_stack(Screen("vectors", View(frame=SCREEN, children=[subject, cover])))
    if "moving" in conditions:
        display.start_slide(subject, Point(100, subject.frame.y), 1, is_endless=True)
    display.active = "inactive" not in conditions
    display.thread.mark_changed()

    result = await getattr(client, case["method"])(key="subject", **case.get("params", {}))

    assert (result["success"], result.get("error", {}).get("code")) == ("error" not in case, case.get("error"))


@pytest.mark.parametrize("case", load_vectors("ref-identity.json"), ids=lambda case: case["name"])
def test_ref_identity_matches_the_vectors(case):
    display, root, views = Display(), View(frame=SCREEN), {}
    display.replace_stack(Screen("vectors", root))
    reader = TreeReader(display)

    def read_refs(snapshot):
        root.children = []
        for entry in snapshot:
            view = views.setdefault(entry["id"], Field() if entry["role"] == "field" else View())
            view.role, view.key, view.text, view.label = (entry.get(name) for name in ("role", "key", "text", "label"))
            view.content, view.enabled = entry.get("value", ""), entry.get("enabled", True)
            view.frame, view.children = Rect(0, entry.get("y", 0), 100, 50), []
            views.get(entry.get("parent"), root).children.append(view)
        display.thread.mark_changed()
        return {entry["id"]: reader.read_tree().nodes[views[entry["id"]]].element.ref for entry in snapshot}

    first_refs, *_, last_refs = [read_refs(snapshot) for snapshot in case["snapshots"]]

    surviving_refs = {view_id: ref for view_id, ref in last_refs.items() if ref in first_refs.values()}
    assert surviving_refs == {view_id: first_refs[view_id] for view_id in case["kept"]}
