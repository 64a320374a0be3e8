"""The exceptions that a method handler raises to reject a request."""

import json

from bridge_server.protocol.elements import Element
from bridge_server.protocol.refusals import Refusal, RefusalCode


class InvalidParamsError(Exception):
    """An invalid request: JSON-RPC's -32602. The message names the parameter."""


class RefusalError(Exception):
    """A valid request that cannot be carried out."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


def build_refusal(code: RefusalCode, message: str) -> RefusalError:
    return RefusalError(Refusal(code=code, message=message))


def build_element_refusal(element: Element, code: RefusalCode, reason: str, **fields: Element) -> RefusalError:
    """Return a refusal whose message is the description of `element` followed by `reason`."""
    refusal = {"code": code, "message": f"{describe_element(element)} {reason}", "element": element, **fields}
    return RefusalError(Refusal.model_validate(refusal))


def describe_element(element: Element) -> str:
    name = element.name or element.key
    return f"{element.role} {json.dumps(name[:80], ensure_ascii=False)}" if name else element.role
