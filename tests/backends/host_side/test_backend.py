"""`HostSideBackend` with an in-memory source and input."""

from dataclasses import replace
from unittest.mock import create_autospec

import pytest

from bridge_server.backends.host_side.backend import HostSideBackend
from bridge_server.backends.host_side.input import Input
from bridge_server.backends.host_side.method_group import MethodGroup
from bridge_server.backends.host_side.source import Source, SourceElement, SourceSnapshot
from bridge_server.errors import BadRequest
from bridge_server.protocol.elements import Bounds, Element
from bridge_server.protocol.methods import METHODS
from bridge_server.protocol.methods.base import Method, MethodKind, NoParams, Result
from bridge_server.protocol.methods.gestures import DRAG, TAP, TAP_AT, DragParams, TapAtParams
from bridge_server.protocol.methods.handshake import Health
from bridge_server.protocol.methods.queries import INSPECT, InspectParams
from bridge_server.protocol.methods.scrolling import SCROLL, ScrollParams
from bridge_server.protocol.selector import Selector

VIBRATE = Method("vibrate", NoParams, Result, MethodKind.ACTION)
TIMEOUT_SECONDS = 30


class FakeSource(Source):
    def __init__(self, *elements):
        self.snapshot = SourceSnapshot([SourceElement(element, None) for element in elements])

    async def read_snapshot(self):
        return self.snapshot


class VibrationMethods(MethodGroup):
    call_count = 0

    def register_methods(self, registry):
        registry.add_method(VIBRATE, self.handle_vibrate)

    async def handle_vibrate(self, _):
        self.call_count += 1
        return Result(success=True)


def build_element(role="button", **fields):
    return Element(ref="1", role=role, key="subject", bounds=Bounds(x=0, y=0, width=9, height=9), **fields)


def build_backend(source, **options):
    app_input = create_autospec(Input, instance=True, needs_scroll_into_view=False)
    return HostSideBackend(Health(framework="fake"), None, source, app_input, **options), app_input


async def test_extra_group_is_a_capability_and_handles_its_method():
    backend, _ = build_backend(FakeSource(), extra_groups=[group := VibrationMethods()])
    assert "vibrate" in backend.health.capabilities
    assert (await backend.call(VIBRATE, NoParams(), TIMEOUT_SECONDS)).success
    assert group.call_count == 1


def test_method_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="vibrate"):
        build_backend(FakeSource(), extra_groups=[VibrationMethods(), VibrationMethods()])


async def test_unsupported_method_is_not_a_capability_and_is_refused():
    backend, app_input = build_backend(FakeSource(build_element()), unsupported_methods=[DRAG])
    result = await backend.call(DRAG, DragParams(key="subject", to="subject"), TIMEOUT_SECONDS)
    assert "drag" not in backend.health.capabilities
    assert result.error.code == "unsupported"
    app_input.drag.assert_not_called()


@pytest.mark.parametrize(
    ("method_name", "params", "fields", "expected_code"),
    [
        ("enter_text", {"text": "a"}, {"visible": False}, "unsupported"),
        ("set_value", {"value": True}, {"visible": False}, "unsupported"),
        ("tap", {}, {"visible": False, "covered": True, "enabled": False}, "off_screen"),
        ("tap", {}, {"covered": True, "enabled": False}, "covered"),
        ("set_value", {"value": "maybe"}, {"role": "switch", "checked": True, "enabled": False}, "disabled"),
        ("set_value", {"value": "maybe"}, {"role": "switch", "checked": True}, "invalid_value"),
        ("set_value", {"value": False}, {"role": "radio", "checked": True}, "invalid_value"),
    ],
)
async def test_checks_run_in_the_specified_order(method_name, params, fields, expected_code):
    backend, app_input = build_backend(FakeSource(build_element(**fields)))
    method = METHODS[method_name]
    result = await backend.call(method, method.params(key="subject", **params), TIMEOUT_SECONDS)
    assert result.error.code == expected_code
    app_input.tap.assert_not_called()
    app_input.enter_text.assert_not_called()


@pytest.mark.parametrize(("is_scroller_covered", "expected_code"), [(False, None), (True, "covered")])
async def test_scroll_checks_scroller_instead_of_named_descendant(is_scroller_covered, expected_code):
    row = build_element(parent="list", visible=False, enabled=False)
    scroller = Element(ref="list", role="list", bounds=row.bounds, actions=("scroll",), covered=is_scroller_covered)
    backend, app_input = build_backend(FakeSource(scroller, row))
    result = await backend.call(SCROLL, ScrollParams(key="subject"), TIMEOUT_SECONDS)
    assert (result.error and result.error.code) == expected_code
    assert app_input.scroll.called == (expected_code is None)


async def test_tap_at_rejects_count_with_duration():
    backend, app_input = build_backend(FakeSource())
    with pytest.raises(BadRequest):
        await backend.call(TAP_AT, TapAtParams(x=1, y=1, count=2, duration=600), TIMEOUT_SECONDS)
    app_input.tap_at.assert_not_called()


async def test_refs_become_stale_when_the_ref_scope_changes():
    backend, _ = build_backend(source := FakeSource(build_element()))
    selector = Selector(ref=(await backend.call(INSPECT, InspectParams(), TIMEOUT_SECONDS)).elements[0].ref)
    assert (await backend.call(TAP, selector, TIMEOUT_SECONDS)).success
    source.snapshot = replace(source.snapshot, ref_scope="restarted")
    assert (await backend.call(TAP, selector, TIMEOUT_SECONDS)).error.code == "stale_ref"
