"""The types that every method group is built from."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AliasChoices, Field

from ..elements import Element, Model
from ..refusals import Refusal

Distance = Annotated[float, Field(gt=0)]


def build_aliased_field(*names: str) -> Any:
    """Return an optional field that accepts each of `names`. The first name is the canonical one."""
    return Field(None, validation_alias=AliasChoices(*names))


class NoParams(Model):
    """The parameters of a method or notification that has none."""


class Result(Model):
    """The fields of every result. A refusal has few others, so the fields of a subclass have defaults."""

    success: bool
    error: Refusal | None = None


class ActionResult(Result):
    """A result that reports the element that the request resolved to."""

    element: Element | None = None


P = TypeVar("P", bound=Model)
R = TypeVar("R", bound=Result)


class MethodKind(Enum):
    """Determines whether the host may send a request again."""

    #: Changes nothing, so it is resent after a lost connection.
    QUERY = auto()
    #: Idempotent. It is resent after a lost connection, and applied again after a reconnect or a restart.
    SETTING = auto()
    #: Changes the app, so it is sent at most once.
    ACTION = auto()


@dataclass(frozen=True)
class Method(Generic[P, R]):
    """A JSON-RPC method, with the models of its parameters and its result."""

    name: str
    params: type[P]
    result: type[R]
    kind: MethodKind

    @property
    def is_action(self) -> bool:
        return self.kind is MethodKind.ACTION


@dataclass(frozen=True)
class Notification(Generic[P]):
    """A JSON-RPC notification that a bridge sends, with the model of its parameters."""

    name: str
    params: type[P]


@dataclass(frozen=True)
class MethodGroup:
    """The methods and notifications of one feature."""

    methods: tuple[Method[Any, Any], ...]
    notifications: tuple[Notification[Any], ...] = ()
