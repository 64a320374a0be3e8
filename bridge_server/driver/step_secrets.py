"""Finds the secrets in a step, from the metadata of its `StepDefinition` and the field that it typed into."""

from ..protocol.elements import Element
from ..protocol.locator import locate_element
from ..protocol.methods.input import PressKeyParams
from ..quoting import format_python_literal
from .handle import AppHandle
from .host_redactor import HostRedactor
from .steps import Step


def get_pressed_key(step: Step) -> str | None:
    """Return the key that `step` pressed or tried to press, or None if it has no `key_argument`."""
    if not (name := step.definition.key_argument):
        return None
    if step.inputs and isinstance(params := step.inputs[-1].params, PressKeyParams):
        return params.key  # The argument may be an alias of this name.
    key = str(step.arguments[name])
    return key if len(key) == 1 else key.strip().lower()


def get_secret_character(step: Step, handle: AppHandle) -> str | None:
    """Return the character that `step` typed with one key, unless it was for a plain field."""
    key = get_pressed_key(step)
    character = " " if key == "space" else key
    if not character or len(character) != 1 or not character.isprintable():
        return None
    return None if _is_plain_field(find_target_field(step) or handle.last_field) else character


def find_target_field(step: Step) -> Element | None:
    """Return the element that `step` typed into or tried to, if it can be determined."""
    if step.element or not step.before:
        return step.element
    if step.subject and not step.subject.is_empty:
        outcome = locate_element(step.before.elements, step.subject, "enter_text").outcome
        return outcome if isinstance(outcome, Element) else None
    return next((element for element in step.before.elements if element.focused), None)


def get_secret_arguments(step: Step) -> dict[str, str]:
    """Return, by name, the arguments that are declared secret, or were meant for a secure field even by mistake."""
    names = list(step.definition.secret_arguments)
    if text_argument := step.definition.text_argument:
        if step.arguments.get("secret") or not _is_plain_field(find_target_field(step)):
            names.append(text_argument)
    elif step.error and step.error.code == "secure":
        names += [name for name, value in step.arguments.items() if isinstance(value, str)]
    return {name: text for name in names if name in step.arguments and (text := str(step.arguments[name]))}


def collect_secrets(redactor: HostRedactor, step: Step, handle: AppHandle) -> None:
    """Register the secrets of `step` and `handle` with the `redactor` of a trace, a report or an export.

    Those outlast the run, so text that never reached its field counts too, and so does its form as a Python literal.
    """
    if secrets := get_secret_arguments(step).values():
        handle.publish_recent_screens()
    redactor.merge(handle.redactor)
    for secret in secrets:
        for text in {secret, repr(secret)[1:-1], format_python_literal(secret)[1:-1]}:
            redactor.add_secret(text)


def _is_plain_field(field: Element | None) -> bool:
    """An unknown field is not plain, because a password with a mistyped locator is still a password."""
    return field is not None and field.role == "field" and not field.secure
