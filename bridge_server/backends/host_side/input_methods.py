"""The methods that type text and set the value of a control."""

from typing import Generic

from ...protocol.methods.input import (
    ENTER_TEXT,
    SET_VALUE,
    EnterTextParams,
    EnterTextResult,
    SetValueParams,
    SetValueResult,
)
from ...protocol.refusals import RefusalCode
from .action_context import ActionContext
from .errors import RefusalError
from .method_group import MethodGroup, MethodRegistry
from .source import H


class InputMethods(MethodGroup, Generic[H]):
    def __init__(self, context: ActionContext[H]) -> None:
        self._context = context

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(ENTER_TEXT, self._handle_enter_text)
        registry.add_method(SET_VALUE, self._handle_set_value)

    async def _handle_enter_text(self, params: EnterTextParams) -> EnterTextResult:
        selector = params.selector
        target = None if selector.is_empty else await self._context.resolve_target(selector, "enter_text")
        await self._context.input.enter_text(target, params.text)
        if not target:
            return EnterTextResult(success=True)
        field = await self._context.screen_reader.reread_element(target.element)
        return EnterTextResult(success=True, element=field or target.element, value=field and field.value)

    async def _handle_set_value(self, params: SetValueParams) -> SetValueResult:
        """Set a toggle by tapping it, if its state differs from `params.value`."""
        target = await self._context.resolve_target(params, "set_value")
        element = target.element
        should_be_checked = {"true": True, "false": False}.get(str(params.value).lower())
        if should_be_checked is None:
            raise RefusalError(RefusalCode.INVALID_VALUE, "value must be true or false", element)
        if should_be_checked == element.checked:
            return SetValueResult(success=True, element=element)
        if element.role == "radio" and not should_be_checked:
            raise RefusalError(RefusalCode.INVALID_VALUE, "a radio button cannot be set to false", element)
        await self._context.input.tap(target)
        return SetValueResult(success=True, element=await self._context.screen_reader.reread_element(element))
