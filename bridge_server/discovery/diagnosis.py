"""Runs every discovery strategy and then reads each app's screen, for `doctor`."""

import asyncio
from dataclasses import dataclass
from time import perf_counter

from ..backends.base import Backend
from ..errors import BridgeError, NoApp
from ..protocol.methods.queries import INSPECT, InspectParams
from ..protocol.refusals import RefusalCode, get_refusal_hint
from ..quoting import escape_line, format_identifier
from .address import parse_address
from .finder import START_APP_HINT, discover_apps, filter_apps, run_strategies
from .models import Diagnostic, DiscoveredApp, DiscoveryResult

_READ_TIMEOUT_SECONDS = 5.0
_FOREGROUND_HINT = "Bring it to the foreground, and close any system dialog."
_RESUME_HINT = "If it is suspended or at a breakpoint, resume it. Otherwise restart it."
_HINT_BY_REFUSAL_CODE: dict[str, str] = {
    RefusalCode.BUSY: "Its UI thread is blocked, or at a breakpoint: resume it.",
    RefusalCode.INACTIVE: _FOREGROUND_HINT,
}


@dataclass(frozen=True)
class ReportSection:
    title: str
    findings: list[Diagnostic]


@dataclass(frozen=True)
class DiagnosisReport:
    """Its field names, and those of its sections, are the keys of `doctor --json`."""

    #: One section for each discovery strategy.
    routes: list[ReportSection]
    apps: list[ReportSection]
    #: A problem that belongs to no single strategy or app.
    verdict: Diagnostic | None

    @property
    def all_apps_work(self) -> bool:
        return not any(diagnostic.next_step for section in self.apps for diagnostic in section.findings)


async def diagnose_apps(app_query: str | None, token: str | None) -> DiagnosisReport:
    results = await _discover_by_strategy(app_query)
    apps = filter_apps(DiscoveryResult([app for result in results.values() for app in result.apps]), app_query)
    app_diagnostics = await asyncio.gather(*(_diagnose_app(app, token) for app in apps))
    if not apps:
        verdict = Diagnostic("No such app is running" if app_query else "No app is running", START_APP_HINT)
    elif len(apps) > 1 and sum(bool(app.preference_reason) for app in apps) != 1:
        verdict = Diagnostic(f"{len(apps)} apps are running", "Select one with --app, MOBILE_BRIDGE_APP or connect.")
    else:
        verdict = None
    return DiagnosisReport(
        routes=[
            ReportSection(title, [*result.diagnostics, *(Diagnostic(f"Found {app}") for app in result.apps)])
            for title, result in results.items()
        ],
        apps=[ReportSection(str(app), diagnostics) for app, diagnostics in zip(apps, app_diagnostics, strict=True)],
        verdict=verdict,
    )


async def _discover_by_strategy(app_query: str | None) -> dict[str, DiscoveryResult]:
    """Return each strategy's result, keyed by its title."""
    if not (app_query and parse_address(app_query)):
        return {strategy.title: result for strategy, result in (await run_strategies()).items()}
    try:
        result = await discover_apps(app_query)
    except NoApp as error:
        result = DiscoveryResult()
        result.add_problem(error.message, error.hint or "Run doctor without an app to see all of them.")
    return {"The address": result}


async def _diagnose_app(app: DiscoveredApp, token: str | None) -> list[Diagnostic]:
    try:
        backend = await app.open_backend(token)
        try:
            return await _diagnose_screen(backend)
        finally:
            await backend.close()
    except BridgeError as error:
        return [Diagnostic(error.message, error.hint or _RESUME_HINT)]


async def _diagnose_screen(backend: Backend) -> list[Diagnostic]:
    start_time = perf_counter()
    screen = await backend.call(INSPECT, InspectParams(), _READ_TIMEOUT_SECONDS)
    if refusal := screen.error:
        hint = get_refusal_hint(refusal) or _HINT_BY_REFUSAL_CODE.get(refusal.code, "Try another screen.")
        return [Diagnostic(escape_line(refusal.message), hint)]
    diagnostics = [Diagnostic(f"Read {len(screen.elements)} elements in {(perf_counter() - start_time) * 1000:.0f} ms")]
    if not screen.active:
        diagnostics.append(Diagnostic("It does not have the focus", _FOREGROUND_HINT))
    for region in dict.fromkeys(element.opaque for element in screen.elements if element.opaque):
        diagnostics.append(
            Diagnostic(f"Cannot see into {format_identifier(region.toolkit)}: {escape_line(region.remedy)}")
        )
    if backend.unchecked_conditions:
        diagnostics.append(Diagnostic(f"Before an input, it cannot check {backend.unchecked_conditions}"))
    return diagnostics
