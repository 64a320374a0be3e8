"""How a handler refuses a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from ...errors import NoAnswer
from ...protocol.elements import Element
from ...protocol.refusals import HostRefusal, Refusal, RefusalCode


class RefusalError(Exception):
    """Ends a method with a refusal. The driver may resend a refused request, so raise it only before any input."""

    def __init__(self, code: str, message: str, element: Element | None = None, *, hint: str | None = None) -> None:
        super().__init__(message)
        self.refusal: Refusal = HostRefusal(code=code, message=message, element=element, hint=hint)

    @classmethod
    def from_refusal(cls, refusal: Refusal) -> Self:
        error = cls(refusal.code, refusal.message)
        error.refusal = refusal
        return error


@contextmanager
def refuse_on_no_answer() -> Iterator[None]:
    """Turn `NoAnswer` into a `busy` refusal. Use it around reads that precede an input, so the driver may retry."""
    try:
        yield
    except NoAnswer as error:
        raise RefusalError(RefusalCode.BUSY, error.message) from None
