"""Methods that wait in the bridge for a condition."""

from typing import Annotated

from pydantic import Field

from ..elements import Element, Model
from ..limits import MAX_TIMEOUT_MS
from ..selector import Selector
from .base import Method, MethodGroup, MethodKind, Result
from .queries import FindElementResult

TimeoutMs = Annotated[float, Field(ge=0, le=MAX_TIMEOUT_MS)]


class WaitParams(Selector):
    timeout: TimeoutMs = 5000


class WaitForGoneResult(Result):
    gone: bool = False


class WaitForIdleParams(Model):
    timeout: TimeoutMs = 5000
    ignore: list[str] = Field(default_factory=list)


class WaitForIdleResult(Result):
    idle: bool = False
    moving: tuple[Element, ...] = ()


WAIT_FOR_ELEMENT = Method("wait_for_element", WaitParams, FindElementResult, MethodKind.QUERY)
WAIT_FOR_GONE = Method("wait_for_gone", WaitParams, WaitForGoneResult, MethodKind.QUERY)
WAIT_FOR_IDLE = Method("wait_for_idle", WaitForIdleParams, WaitForIdleResult, MethodKind.QUERY)

GROUP = MethodGroup((WAIT_FOR_ELEMENT, WAIT_FOR_GONE, WAIT_FOR_IDLE))
