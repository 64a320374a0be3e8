"""The methods that type text, press keys and set the value of a control."""

import math
from functools import partial

from bridge_server.protocol.elements import Element
from bridge_server.protocol.methods.base import Result
from bridge_server.protocol.methods.input import (
    ENTER_TEXT,
    KEY_NAMES,
    PRESS_KEY,
    SET_VALUE,
    EnterTextParams,
    EnterTextResult,
    PressKeyParams,
    SetValueParams,
    SetValueResult,
)
from bridge_server.protocol.refusals import RefusalCode

from ..ui.views import Field, Handler, Slider, Switch
from .errors import InvalidParamsError, build_element_refusal, build_refusal
from .method_group import MethodGroup, MethodRegistry
from .screen_reader import has_selector, require_selector
from .tree import TreeNode

_CONTROL_CHARACTER_KEYS = {"\n": "enter", "\r": "enter", "\t": "tab"}


class InputMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(ENTER_TEXT, self._enter_text)
        registry.add_method(SET_VALUE, self._set_value)
        registry.add_method(PRESS_KEY, self._press_key)

    async def _enter_text(self, params: EnterTextParams) -> EnterTextResult:
        has_target, log_store = has_selector(params.selector), self.context.log_store
        async with self.action_runner.run_action():
            if has_target:
                node = self.screen_reader.find_node(params.selector, "enter_text")
            else:
                node = self.screen_reader.read_tree().nodes[self._get_focused_field()]
            field = node.view
            if not isinstance(field, Field):
                raise build_element_refusal(node.element, RefusalCode.UNSUPPORTED, "is not a field")
            if has_target:
                self.checker.require_editable(node)
            if field.secure:
                log_store.redactor.add_secret(params.text)
            element = await self._deliver_input(node, partial(self._replace_content, field, params.text))
            log_store.track_secure_fields(field)
        if field.secure:
            return EnterTextResult(success=True, element=element)
        return EnterTextResult(success=True, element=element, value=field.content)

    async def _set_value(self, params: SetValueParams) -> SetValueResult:
        require_selector(params)
        async with self.action_runner.run_action():
            node = self.screen_reader.find_node(params, "set_value")
            control = node.view
            if not isinstance(control, Switch | Slider):
                raise build_element_refusal(node.element, RefusalCode.UNSUPPORTED, "has no value to set")
            self.checker.require_touch_point(node)
            element = await self._deliver_input(node, _build_value_setter(control, node.element, params.value))
        applied = (
            control.checked == (str(params.value).strip().lower() == "true") if isinstance(control, Switch) else None
        )
        return SetValueResult(success=True, element=element, applied=applied)

    async def _press_key(self, params: PressKeyParams) -> Result:
        key = _CONTROL_CHARACTER_KEYS.get(params.key, params.key) if len(params.key) == 1 else params.key.lower()
        if len(key) != 1 and key not in KEY_NAMES:
            raise InvalidParamsError(f"key: Input should be one character, or one of {', '.join(KEY_NAMES)}")
        async with self.action_runner.run_action():
            field = self.display.focus
            self.display.thread.run_task(self._get_key_handler(key))
            if field:
                self.context.log_store.track_secure_fields(field)
            await self.display.thread.wait_until_unblocked()
        return Result(success=True)

    def _replace_content(self, field: Field, text: str) -> None:
        self.display.set_focus(field)
        field.replace_range(0, len(field.content), text)

    def _get_key_handler(self, key: str) -> Handler:
        if key == "escape":
            return partial(self.display.set_focus, None)
        if key == "tab":
            return self._focus_next_field
        if key in ("up", "down", "pageup", "pagedown"):
            raise build_refusal(RefusalCode.UNSUPPORTED, f"the keyboard has no {key} key")
        field = self._get_focused_field()
        handlers: dict[str, Handler] = {
            "enter": field.on_submit,
            "space": partial(field.insert_text, " "),
            "backspace": field.delete_backward,
            "delete": partial(field.replace_range, field.caret, field.caret + 1, ""),
            "left": partial(field.move_caret, field.caret - 1),
            "right": partial(field.move_caret, field.caret + 1),
            "home": partial(field.move_caret, 0),
            "end": partial(field.move_caret, len(field.content)),
        }
        return handlers.get(key) or partial(field.insert_text, key)

    def _get_focused_field(self) -> Field:
        if not self.display.focus:
            raise build_refusal(RefusalCode.NO_FOCUS, "no field has the keyboard focus")
        return self.display.focus

    def _focus_next_field(self) -> None:
        display = self.display
        window = display.modal or display.screen.root
        fields = [view for view in window.iterate_subtree() if isinstance(view, Field) and view.enabled]
        if fields:
            next_index = fields.index(display.focus) + 1 if display.focus in fields else 0
            display.set_focus(fields[next_index % len(fields)])

    async def _deliver_input(self, node: TreeNode, task: Handler) -> Element:
        """Run `task` on the UI thread, and return the element of `node` as it is afterwards."""
        self.display.thread.run_task(task)
        await self.display.thread.wait_until_unblocked()
        return self.screen_reader.read_tree().nodes.get(node.view, node).element


def _build_value_setter(control: Switch | Slider, element: Element, value: bool | float | str) -> Handler:
    """Return the task that sets `control` to `value`, or refuse with `invalid_value`."""
    if isinstance(control, Switch):
        is_checked = {"true": True, "false": False}.get(value.strip().lower()) if isinstance(value, str) else value
        if not isinstance(is_checked, bool):
            raise build_element_refusal(element, RefusalCode.INVALID_VALUE, "takes true or false")
        return control.toggle_checked if is_checked != control.checked else lambda: None
    if not 0 <= (number := _parse_number(value)) <= control.maximum:
        raise build_element_refusal(element, RefusalCode.INVALID_VALUE, f"takes a number from 0 to {control.maximum}")
    return partial(control.set_value, number)


def _parse_number(value: bool | float | str) -> float:
    """Return NaN, which is in no range, if `value` is not a number."""
    try:
        return math.nan if isinstance(value, bool) else float(value)
    except ValueError:
        return math.nan
