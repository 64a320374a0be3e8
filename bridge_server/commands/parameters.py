"""Command parameters, as declared by a function's signature."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, TypedDict, Union, get_args, get_origin, get_type_hints


class Unit(Enum):
    """`Annotated` metadata. A parameter with a unit also accepts a string with a suffix, such as `"2s"`."""

    MILLISECONDS = auto()


Timeout = Annotated[float | None, "ms", Unit.MILLISECONDS]


class FieldSelectorArguments(TypedDict, total=False):
    """Selects a text field. It has no `text`, because `enter_text` uses that name for the text to type."""

    target: str
    key: str
    label: str
    role: str
    within: str
    index: int


class SelectorArguments(FieldSelectorArguments, total=False):
    """Selects an element."""

    text: str


@dataclass(frozen=True)
class Parameter:
    name: str
    #: The declared type, without `| None`.
    type: Any
    is_required: bool = False
    #: The first string in the `Annotated` metadata. It is only displayed.
    description: str = ""
    unit: Unit | None = None


def read_parameters(function: Callable[..., object]) -> list[Parameter]:
    """Return the parameters of `function` after the first. The fields of a `**kwargs: Unpack[...]` come first."""
    parameters: list[Parameter] = []
    for declaration in list(inspect.signature(function).parameters.values())[1:]:
        annotation = _resolve_annotation(function, declaration)
        if declaration.kind is declaration.VAR_KEYWORD:
            fields = get_args(annotation)[0].__annotations__
            parameters[:0] = [Parameter(name, field_type) for name, field_type in fields.items()]
        else:
            parameters.append(_build_parameter(declaration, annotation))
    return parameters


def _resolve_annotation(function: Callable[..., object], declaration: inspect.Parameter) -> Any:
    # One annotation at a time, because the first parameter's type may be imported only under TYPE_CHECKING.
    annotation = str if declaration.annotation is declaration.empty else declaration.annotation
    holder = SimpleNamespace(__annotations__={declaration.name: annotation})
    return get_type_hints(holder, function.__globals__, include_extras=True)[declaration.name]


def _build_parameter(declaration: inspect.Parameter, annotation: Any) -> Parameter:
    value_type, *metadata = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    if get_origin(value_type) in (Union, UnionType):
        value_type = next(option for option in get_args(value_type) if option is not NoneType)
    return Parameter(
        declaration.name,
        value_type,
        is_required=declaration.default is declaration.empty,
        description=next((item for item in metadata if isinstance(item, str)), ""),
        unit=next((item for item in metadata if isinstance(item, Unit)), None),
    )
