"""The conformance suite: one check per rule of `protocol/`. It uses raw sockets, not the host's driver."""

from .bridge import Bridge
from .check import Check
from .checks import CHECKS, select
from .report import Report
from .runner import NoBridgeError, Outcome, Status, TokenError, fetch_health, run, run_check

__all__ = [
    "CHECKS",
    "Bridge",
    "Check",
    "NoBridgeError",
    "Outcome",
    "Report",
    "Status",
    "TokenError",
    "fetch_health",
    "run",
    "run_check",
    "select",
]
