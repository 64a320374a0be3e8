"""Declares the steps of the public API: its actions and assertions.

The recorder, the tracer and the pytest plugin read a step's `StepDefinition`, so a new step needs no edit to them.
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypedDict, TypeVar, Unpack

from ..errors import BridgeError
from ..protocol.elements import Action, Element, Model
from ..protocol.methods.base import Method, Result
from ..protocol.methods.queries import ScreenSnapshot
from ..protocol.selector import Selector
from .outcome import Outcome

Owner = TypeVar("Owner")
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

StepKind = Literal["action", "assertion"]
#: The error code of a step whose caller cancelled it.
CANCELLED = "cancelled"


@dataclass(frozen=True)
class StepDefinition:
    """The metadata that a step declares in its decorator."""

    method: Callable[..., Awaitable[object]] = field(repr=False)
    kind: StepKind
    #: The object that the step is called on, or that an assertion passes to `expect`: `locator`, `app`, or an
    #: attribute of the app such as `app.device`.
    owner: str
    #: The app has the same method, which equals this one on an empty locator.
    is_also_on_app: bool = False
    #: The protocol action that the element must offer. It decides between elements of the same name.
    required_action: Action | None = None
    #: The arguments that name other elements, as a target or a locator.
    element_arguments: tuple[str, ...] = ()
    #: The arguments that are always secret. An export reads them from the environment, and a trace redacts them.
    secret_arguments: tuple[str, ...] = ()
    #: The argument that is typed into the step's element. It is secret unless that is known to be a plain field, and
    #: also if the step is called with `secret=True`.
    text_argument: str | None = None
    #: The argument that names a key to press. A character is secret unless a plain field has the focus.
    key_argument: str | None = None
    #: The assertion passes when its locator matches nothing.
    expects_absence: bool = False
    #: The action leads to the same screen from any route.
    is_route_independent: bool = False

    @property
    def name(self) -> str:
        return self.method.__name__

    @cached_property
    def signature(self) -> inspect.Signature:
        """The method's signature, without `self`."""
        signature = inspect.signature(self.method)
        return signature.replace(parameters=list(signature.parameters.values())[1:])

    def bind_arguments(self, /, *args: object, **kwargs: object) -> dict[str, object]:
        """Return the arguments that differ from their defaults, by name. A locator is replaced by its selector."""
        return {
            name: getattr(value, "selector", value)
            for name, value in self.signature.bind(*args, **kwargs).arguments.items()
            if value != self.signature.parameters[name].default
        }


class StepOptions(TypedDict, total=False):
    """The optional fields of `StepDefinition`."""

    is_also_on_app: bool
    required_action: Action
    element_arguments: tuple[str, ...]
    secret_arguments: tuple[str, ...]
    text_argument: str
    key_argument: str
    expects_absence: bool
    is_route_independent: bool


@dataclass(frozen=True, repr=False)
class DeliveredInput:
    """An action request that the app accepted, or may have accepted."""

    method: Method[Any, Any]
    params: Model
    #: The last screen that was read before the request was sent.
    screen: ScreenSnapshot | None
    #: None if the request got no response.
    result: Result | None


@dataclass(frozen=True)
class Step:
    """One finished call of the public API. Nothing in it is redacted."""

    definition: StepDefinition
    #: The selector of the locator that it was called on, or None for any other owner.
    subject: Selector | None
    #: The result of `StepDefinition.bind_arguments`.
    arguments: Mapping[str, object] = field(repr=False)
    seconds: float = 0
    #: The screen on which an action was performed, or else the last screen that was read before the step.
    before: ScreenSnapshot | None = field(default=None, repr=False)
    #: The element that was acted on, or that satisfied the assertion.
    element: Element | None = None
    outcome: Outcome | None = None
    error: BridgeError | None = None
    #: The inputs that it delivered, including the scrolls that brought its element into view.
    inputs: Sequence[DeliveredInput] = field(default=(), repr=False)

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def is_assertion(self) -> bool:
        return self.definition.kind == "assertion"


Listener = Callable[[Step], Awaitable[None]]


@dataclass(frozen=True)
class _StepDecorator:
    kind: StepKind
    owner: str
    options: StepOptions

    def __call__(
        self, method: Callable[Concatenate[Owner, Arguments], Awaitable[Returned]]
    ) -> Callable[Concatenate[Owner, Arguments], Coroutine[Any, Any, Returned]]:
        definition = StepDefinition(method, self.kind, self.owner, **self.options)

        @wraps(method)
        async def run_step(owner: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            result: Returned = await owner.handle.run_step(definition, owner, args, kwargs)
            return result

        vars(run_step)["step_definition"] = definition
        return run_step


def action_step(*, owner: str, **options: Unpack[StepOptions]) -> _StepDecorator:
    """Return a decorator that declares a method as an action. `StepDefinition` documents the parameters.

    The method's instance must have the app's `handle` as an attribute, and also `selector` if `owner` is `locator`.
    """
    return _StepDecorator("action", owner, options)


def assertion_step(*, owner: str, **options: Unpack[StepOptions]) -> _StepDecorator:
    """Return a decorator that declares a method as an assertion. It takes the same parameters as `action_step`."""
    return _StepDecorator("assertion", owner, options)


def get_step_definition(method: Callable[..., object]) -> StepDefinition:
    """Return the metadata of `method`, which was declared with `action_step` or `assertion_step`."""
    definition: StepDefinition = vars(method)["step_definition"]
    return definition
