"""Builds a method's parameters from a caller's arguments."""

from pydantic import ValidationError

from ..errors import BadRequest, format_validation_error
from ..protocol.elements import ROLES
from ..protocol.methods.base import P
from ..protocol.selector import Selector
from ..quoting import format_identifier

NO_SELECTOR = Selector()


def build_params(model: type[P], selector: Selector = NO_SELECTOR, /, **arguments: object) -> P:
    """Validate the fields of `selector` and `arguments` as `model`, or raise `BadRequest`. None counts as absent."""
    fields = {name: value for name, value in (vars(selector) | arguments).items() if value is not None}
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise BadRequest(format_validation_error(error)) from None


def validate_role(role: str | None) -> str | None:
    """Return `role` in lower case. An unknown role is rejected: it would match nothing, and pass an absence check."""
    if (name := str(role or "").strip().lower()) and name not in ROLES:
        raise BadRequest(f"there is no role {format_identifier(name)}", hint=f"The roles are: {', '.join(ROLES)}.")
    return name or None


def require_name(selector: Selector) -> Selector:
    """Return `selector`, or raise `BadRequest` if it names no element."""
    if selector.is_empty:
        raise BadRequest("name an element, by target, key, text or label")
    return selector


def reject_unnamed_qualifiers(selector: Selector) -> None:
    """Without a name, a bridge ignores `index` and `within`, and acts on the focused field or the main scroller."""
    if selector.is_empty and (selector.index is not None or selector.scope):
        raise BadRequest("index and within need a name", hint="Add target, key, label or role.")


def resolve_gesture_selector(selector: Selector) -> Selector:
    """Return the element on which a scroll or a swipe starts. `within` alone stands for that container."""
    if selector.is_empty and selector.index is None and selector.scope:
        return selector.scope
    reject_unnamed_qualifiers(selector)
    return selector


def nest_selector(selector: Selector, container: Selector) -> Selector:
    """Return `selector` scoped to `container`, unless it has a scope of its own or `container` is empty."""
    return selector if container.is_empty or selector.within else selector.model_copy(update={"within": container})
