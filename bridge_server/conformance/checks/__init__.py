"""Every check, in the order of the specification. To add a section, write its module and list it in `SECTIONS`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from ..check import Check, collect_checks
from . import (
    actions,
    discovery,
    elements,
    gestures,
    input,
    json_rpc,
    limits,
    locator,
    logs,
    navigation,
    queries,
    refs,
    secrets,
    security,
    tools,
    transport,
    waits,
)

SECTIONS = (
    discovery.DISCOVERY,
    transport.TRANSPORT,
    json_rpc.JSON_RPC,
    actions.REFUSALS,
    elements.ELEMENTS,
    refs.REFS,
    locator.LOCATOR,
    actions.ACTIONS,
    security.SECURITY,
    secrets.SECRETS,
    limits.LIMITS,
    queries.REQUIRED_METHODS,
    queries.QUERIES,
    logs.LOGS,
    waits.WAITS,
    gestures.GESTURES,
    input.INPUT,
    navigation.NAVIGATION,
    tools.TOOLS,
    tools.NOTIFICATIONS,  # Must be last, because `notify.crash` ends the app.
)

CHECKS: dict[str, Check] = collect_checks(SECTIONS)


def select(names: Iterable[str]) -> list[Check]:
    """Select checks by name.

    Args:
        names: Rule ids (`act.once`), groups (`ws`), glob patterns (`*.shape`) or levels (`protocol`, `behaviour`).
            An item may contain several, separated by commas or spaces. No names selects every check.

    Returns:
        The matching checks, in the order of the specification.

    Raises:
        ValueError: A name matches no check.
    """
    selected_rules = set[str]()
    for name in " ".join(names).lower().replace(",", " ").split() or ["*"]:
        matching_rules = {
            rule
            for rule, check in CHECKS.items()
            if fnmatchcase(rule, name) or name.rstrip(".") in (rule.partition(".")[0], check.level)
        }
        if not matching_rules:
            groups = ", ".join(dict.fromkeys(rule.partition(".")[0] for rule in CHECKS))
            raise ValueError(f"no check is named {name!r}; the groups are {groups}")
        selected_rules |= matching_rules
    return [check for rule, check in CHECKS.items() if rule in selected_rules]
