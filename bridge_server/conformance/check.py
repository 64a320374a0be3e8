"""A check is the code that tests one rule of the specification. A section groups the checks of one heading."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from .protocol_context import ProtocolContext
from .reference_context import ReferenceAppContext

ProtocolPart = Callable[[ProtocolContext], Awaitable[None]]
BehaviorPart = Callable[[ReferenceAppContext], Awaitable[None]]
Strength = Literal["MUST", "SHOULD"]

FLUTTER_SKILL = "flutter-skill 1.0"
MOBILE_BRIDGE = "Mobile Bridge 1.1"


@dataclass
class Check:
    """The test of one rule. It has a protocol part, a behaviour part or both.

    Attributes:
        id: The id of the rule, such as `act.once`.
        section: The page and anchor of the rule in the specification.
        protocol: The part that is safe to run on any app.
        behaviour: The part that runs only on the reference app.
        screen: The deep link, without its scheme, that is opened before the behaviour part.
        strength: The rule's RFC 2119 keyword. Only a failed MUST makes a bridge nonconforming.
        required_by: The earliest protocol that has the rule.
    """

    id: str
    section: str
    protocol: ProtocolPart | None = None
    behaviour: BehaviorPart | None = None
    screen: str = "login"
    strength: Strength = "MUST"
    required_by: str = MOBILE_BRIDGE

    @property
    def level(self) -> Literal["protocol", "behaviour"]:
        return "protocol" if self.protocol else "behaviour"


class Section:
    """A heading of the specification. Its decorators register the checks of the rules under that heading.

    Args:
        link: The page and anchor of the heading, relative to `protocol/`.
    """

    def __init__(self, link: str) -> None:
        self._link = f"protocol/{link}"
        self.checks: dict[str, Check] = {}

    def add_protocol_check(
        self, rule: str, *, strength: Strength = "MUST", required_by: str = MOBILE_BRIDGE
    ) -> Callable[[ProtocolPart], ProtocolPart]:
        """Return a decorator that registers a function as the protocol part of `rule`."""

        def register_part(part: ProtocolPart) -> ProtocolPart:
            check = self.checks.setdefault(rule, Check(rule, self._link, strength=strength, required_by=required_by))
            check.protocol = part
            return part

        return register_part

    def add_behavior_check(
        self, rule: str, *, screen: str, strength: Strength = "MUST"
    ) -> Callable[[BehaviorPart], BehaviorPart]:
        """Return a decorator that registers a function as the behaviour part of `rule`, which starts on `screen`."""

        def register_part(part: BehaviorPart) -> BehaviorPart:
            check = self.checks.setdefault(rule, Check(rule, self._link, strength=strength))
            check.behaviour, check.screen = part, screen
            return part

        return register_part


def collect_checks(sections: Iterable[Section]) -> dict[str, Check]:
    """Return the checks of `sections` by rule id, in order.

    Raises:
        ValueError: Two sections have a check for the same rule.
    """
    checks: dict[str, Check] = {}
    for section in sections:
        if duplicate_rules := sorted(checks.keys() & section.checks.keys()):
            raise ValueError(f"more than one section has a check for {', '.join(duplicate_rules)}")
        checks |= section.checks
    return checks
