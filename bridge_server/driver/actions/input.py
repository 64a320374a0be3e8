"""Text entry, key presses, and the values of controls."""

import re
from functools import partial

from ...errors import BadRequest
from ...formatting.outcome import ActionEffects
from ...formatting.refusal import build_dropped_input_error, build_field_value_error, build_rejected_value_error
from ...formatting.summary import summarize_key_press, summarize_set_value, summarize_text_entry
from ...protocol.locator import normalize_text
from ...protocol.methods.input import (
    ENTER_TEXT,
    PRESS_KEY,
    SET_VALUE,
    EnterTextParams,
    PressKeyParams,
    SetValueParams,
    SetValueResult,
)
from ...protocol.refusals import RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from ..engine.app_engine import AppEngine
from ..engine.dropped_input import find_rejecting_field
from ..engine.selector_parser import call_with_selector_fallback
from ..outcome import Outcome
from ..params_builder import NO_SELECTOR, build_params, reject_unnamed_qualifiers, require_name

_BOOLEANS_BY_ALIAS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_KEYS_BY_ALIAS = {"return": "enter", "esc": "escape", "del": "delete", " ": "space", "\n": "enter", "\t": "tab"}
#: What browsers and Android add to a key's name: `ArrowDown`, `KEYCODE_PAGE_UP`.
_KEY_AFFIXES = re.compile(r"keycode|dpad|arrow|[\s_-]")


async def enter_text(
    engine: AppEngine, selector: Selector, text: str, is_secret: bool, timeout: float | None
) -> Outcome:
    reject_unnamed_qualifiers(selector)
    if selector.is_empty and "" in vars(selector).values():  # For example, an unset variable.
        raise BadRequest("the field's name is empty", hint="To type into the focused field, pass no name.")
    if is_secret:
        engine.connection.secure_input.declare_secret(text)

    def check_effects(outcome: Outcome, effects: ActionEffects) -> None:
        is_content_known = outcome.value is not None or engine.connection.backend.marks_secure_fields
        if outcome.element and is_content_known and (field := find_rejecting_field(text, outcome.element.ref, effects)):
            raise build_dropped_input_error(field, outcome.text.splitlines()[1:], engine.formatter)

    # On the wire `text` is the text to type, so a field that is named by its text is sent as `target`.
    params = build_params(EnterTextParams, selector, text=text, target=selector.target or selector.text)
    summarize = partial(summarize_text_entry, engine.formatter, text)
    return await engine.executor.send_action(
        ENTER_TEXT, params, selector, timeout, summarize, check_effects=check_effects
    )


async def set_value(engine: AppEngine, selector: Selector, value: bool | float | str, timeout: float | None) -> Outcome:
    is_rejected = False

    async def send_value(value: bool | float | str, deadline: Deadline) -> SetValueResult:
        nonlocal is_rejected
        params = build_params(SetValueParams, require_name(selector), value=value)
        result = await call_with_selector_fallback(engine.connection, SET_VALUE, params, deadline)
        is_rejected = result.applied is False
        return result

    async def attempt_action(deadline: Deadline) -> SetValueResult:
        result = await send_value(value, deadline)
        if not (refusal := result.error):
            return result
        if refusal.code == RefusalCode.UNSUPPORTED and refusal.element and refusal.element.role == "field":
            raise build_field_value_error(refusal.element, engine.formatter)
        # "On" may be a select's choice, so it is read as a boolean only after it has been refused as text.
        if refusal.code == RefusalCode.INVALID_VALUE and (alias := normalize_text(str(value))) in _BOOLEANS_BY_ALIAS:
            return await send_value(_BOOLEANS_BY_ALIAS[alias], deadline)
        return result

    def check_effects(outcome: Outcome, _: ActionEffects) -> None:
        if is_rejected and outcome.element:
            raise build_rejected_value_error(outcome.element, outcome.text.splitlines()[1:], engine.formatter)

    summarize = partial(summarize_set_value, engine.formatter)
    return await engine.executor.run_action(attempt_action, selector, timeout, summarize, check_effects=check_effects)


async def press_key(engine: AppEngine, key: str, timeout: float | None) -> Outcome:
    name = key if len(key) == 1 else _KEY_AFFIXES.sub("", key.lower())
    name = _KEYS_BY_ALIAS.get(name, name)
    if name == "back":
        raise BadRequest("back is not a key", hint=f"Use {engine.formatter.call_names.go_back}.")
    params = build_params(PressKeyParams, key=name)
    return await engine.executor.send_action(
        PRESS_KEY, params, NO_SELECTOR, timeout, lambda _: summarize_key_press(name)
    )
