"""Mocks that break a rule about actions. Most of them report `success: true`."""

import asyncio

from bridge_server.mock.bridge.errors import build_refusal
from bridge_server.protocol.refusals import RefusalCode
from tests.conformance.fault_injection import (
    Fault,
    fake_success,
    intercept_methods,
    override_params,
    override_result,
    replace_refusal,
    skip_function,
    suppress_refusal,
    wrap_function,
)

QUEUE_WAIT_PATH = "bridge.context.action_runner.wait_for_earlier_actions"
OPPOSITE_DIRECTIONS = {"up": "down", "down": "up", "left": "right", "right": "left"}


async def call_twice(call, method, params):
    await call(method, **params)
    return await call(method, **params)


def ignore_modal_cover(mock):
    def require_uncovered(original, node):
        return node.bounds.center if mock.app.display.modal else original(node)

    wrap_function("bridge.context.checker.require_uncovered", require_uncovered)(mock)


def wait_out_blocked_thread(mock):
    async def wait_for_ui_thread(original):
        await mock.app.display.thread.wait_until_unblocked()
        await original()

    wrap_function("bridge.context.screen_reader.wait_for_ui_thread", wait_for_ui_thread)(mock)


def run_tap_after_busy(mock):
    async def tap_when_unblocked(call, params):
        await mock.app.display.thread.wait_until_unblocked()
        await call("tap", **params)

    async def refuse_and_queue(call, params, refusal):
        mock.start_task(tap_when_unblocked(call, params))
        return {"success": False, "error": refusal}

    replace_refusal("busy", "tap", refuse_and_queue)(mock)


async def tap_cover_and_refuse(call, params, refusal):
    await call("tap", ref=refusal["cover"]["ref"])
    return {"success": False, "error": refusal}


async def tap_only_interactive(call, method, params):
    actions = (await call("find_element", **params))["element"].get("actions")
    return await call(method, **params if actions else {"key": "nothing"})


async def append_text(call, method, params):
    before = (await call("get_text", key=params["key"]))["text"]
    return await call(method, **params | {"text": before + params["text"]})


def accept_only_center(original, node):
    point = original(node)
    return point if point == node.visible_bounds.center else None


def bypass_input_filter(mock):
    async def enter_text(call, method, params):
        mock.app.find_view(params["key"]).max_length = None
        return await call(method, **params)

    intercept_methods("enter_text", enter_text)(mock)


async def use_text_as_selector(call, params, refusal):
    return await call("enter_text", target=params["text"], text=params["text"])


async def toggle_always(call, method, params):
    return await call("tap", key=params["key"])


def replace_with_tap(method):
    return intercept_methods(method, lambda call, _, params: call("tap", **params))


def reverse_direction(params):
    return {"direction": OPPOSITE_DIRECTIONS[params.get("direction", "down")]}


async def skip_seed_items(call, method, params):
    return (
        {"success": True, "result": params["args"]} if params["name"] == "seed_items" else await call(method, **params)
    )


async def check_touch_before_support(call, params, refusal):
    return await call("tap", key=params["key"])


def check_enabled_before_cover(mock):
    def require_uncovered(original, node):
        mock.bridge.context.checker.require_enabled(node)
        return original(node)

    wrap_function("bridge.context.checker.require_uncovered", require_uncovered)(mock)


async def skip_queue(*_):
    pass


def refuse_second_action(mock):
    async def wait_for_earlier_actions(original, became_first):
        try:
            await asyncio.wait_for(original(became_first), 1)
        except TimeoutError:
            raise build_refusal(RefusalCode.BUSY, "another action is running") from None

    wrap_function(QUEUE_WAIT_PATH, wait_for_earlier_actions)(mock)


async def check_destination_first(call, method, params):
    destination = await call("find_element", target=params["to"])
    return await call(method, **params) if destination["success"] else destination


async def drop_notification(*_):
    pass


ACTION_FAULTS = [
    Fault(
        "a refusal that taps",
        "refusal.no-effect",
        "tap overlay",
        replace_refusal("covered", "tap", tap_cover_and_refuse),
    ),
    Fault(
        "off_screen before unsupported",
        "act.order",
        "'unsupported', but got 'off_screen'",
        replace_refusal("unsupported", "enter_text", check_touch_before_support),
    ),
    Fault("disabled before covered", "act.order", "'covered', but got 'disabled'", check_enabled_before_cover),
    Fault("success without a tap", "act.once", "but got []", fake_success("tap")),
    Fault("a double tap", "act.once", "tap counter_button, tap counter_button", intercept_methods("tap", call_twice)),
    Fault("a tap off the screen", "act.off-screen", "off_screen", suppress_refusal("off_screen", "tap")),
    Fault("a point off the screen", "act.off-screen", "tap_at", suppress_refusal("off_screen", "tap_at")),
    Fault("a tap through an overlay", "act.covered", "covered", suppress_refusal("covered", "tap")),
    Fault("a tap through a dialog", "act.covered", "covered", ignore_modal_cover),
    Fault(
        "only the center is tried",
        "act.sliver",
        "covered",
        wrap_function("bridge.context.checker.find_touch_point", accept_only_center),
    ),
    Fault(
        "a tap on a disabled button",
        "act.disabled",
        "disabled",
        skip_function("bridge.context.checker.require_enabled"),
    ),
    Fault(
        "a tap on a sliding button",
        "act.moving",
        "which was touched",
        skip_function("bridge.context.checker.require_stable"),
    ),
    Fault("no tap on plain text", "act.inert", "to succeed", intercept_methods("tap", tap_only_interactive)),
    Fault("a tap that waits for a blocked UI thread", "act.busy", "refused with busy", wait_out_blocked_thread),
    Fault("a busy tap that runs later", "act.busy", "the number of taps", run_tap_after_busy),
    Fault("interleaved gestures", "act.queue", "but got [tap twin_b", wrap_function(QUEUE_WAIT_PATH, skip_queue)),
    Fault("a second action refused", "act.queue", "'busy'", refuse_second_action),
    Fault(
        "duration ignored for count 2", "tap_at.params", "-32602", override_params("tap_at", lambda _: {"duration": 0})
    ),
    Fault(
        "the destination checked first",
        "drag.order",
        "'disabled', but got 'not_found'",
        intercept_methods("drag", check_destination_first),
    ),
    Fault("one tap for two", "double_tap.twice", "the app's events", replace_with_tap("double_tap")),
    Fault("a tap for a long press", "long_press.hold", "long_press hold_target", replace_with_tap("long_press")),
    Fault(
        "coordinates in pixels",
        "tap_at.point",
        "twin_b",
        override_params("tap_at", lambda params: {"y": params["y"] / 3}),
    ),
    Fault("a reversed scroll", "scroll.moves", "the x of 'B2'", override_params("scroll", reverse_direction)),
    Fault(
        "the wrong carousel",
        "scroll.moves",
        "the x of 'A2'",
        override_params("scroll", lambda _: {"key": "carousel_a"}),
    ),
    Fault("no end to a scroll", "scroll.end", "`at_end`", override_result("scroll", lambda _: {"at_end": False})),
    Fault("a reversed swipe", "swipe.finger", "swipe swipe_area", override_params("swipe", reverse_direction)),
    Fault("success without a drag", "drag.moves", "drop drag_source", fake_success("drag")),
    Fault("text appended", "enter_text.replaces", "the content of", intercept_methods("enter_text", append_text)),
    Fault("a skipped filter", "enter_text.input-path", "'1234'", bypass_input_filter),
    Fault(
        "text as a selector",
        "enter_text.target",
        "not_found",
        replace_refusal("not_found", "enter_text", use_text_as_selector),
    ),
    Fault("a switch always toggled", "set_value.sets", "`checked`", intercept_methods("set_value", toggle_always)),
    Fault("any value accepted", "set_value.invalid", "invalid_value", suppress_refusal("invalid_value", "set_value")),
    Fault("success without a key", "press_key.edits", "no_focus", fake_success("press_key")),
    Fault("a keyboard that stays", "press_key.escape", "no focused field", fake_success("press_key")),
    Fault("back twice", "go_back.pops", "`route`", intercept_methods("go_back", call_twice)),
    Fault("success at the root", "go_back.root", "at_root", suppress_refusal("at_root", "go_back")),
    Fault("any link accepted", "open_link.opens", "not_found", suppress_refusal("not_found", "open_link")),
    Fault(
        "a tool that is not run", "tools.call", "the number of rows", intercept_methods("call_tool", skip_seed_items)
    ),
    Fault("a swallowed exception", "tools.errors", "tool_failed", suppress_refusal("tool_failed", "call_tool")),
    Fault(
        "no tools_changed",
        "notify.tools",
        "a response within",
        wrap_function("_send_notification", drop_notification),
        timeout_seconds=2,
    ),
    Fault(
        "a silent crash", "notify.crash", "a closed connection", wrap_function("_send_notification", drop_notification)
    ),
]
