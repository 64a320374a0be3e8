"""`mobile-bridge doctor`: prints what discovery tried and found, with a next step for each problem."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from ..environment import resolve_app_query, resolve_token
from .options import AppOption, JsonOption, TokenOption
from .output import print_json
from .runner import EXIT_FAILURE, EXIT_NO_APP, run_cli_coroutine

if TYPE_CHECKING:
    from ..discovery.models import Diagnostic


def run_doctor(app: AppOption = None, token: TokenOption = None, as_json: JsonOption = False) -> None:
    """Diagnose why an app is not found, or cannot be driven."""

    async def diagnose_and_print() -> None:
        from ..discovery.diagnosis import diagnose_apps

        report = await diagnose_apps(resolve_app_query(app), resolve_token(token))
        exit_code = EXIT_NO_APP if not report.apps else 0 if report.all_apps_work else EXIT_FAILURE
        if as_json:
            print_json({"ok": exit_code == 0, **asdict(report)})
        else:
            for section in [*report.routes, *report.apps]:
                typer.secho(section.title, bold=True)
                for diagnostic in section.findings:
                    _print_diagnostic(diagnostic, "  ")
            if report.verdict:
                _print_diagnostic(report.verdict, "")
        raise typer.Exit(exit_code)

    run_cli_coroutine(diagnose_and_print(), as_json=as_json)


def _print_diagnostic(diagnostic: "Diagnostic", indent: str) -> None:
    if diagnostic.next_step:
        typer.secho(f"{indent}! {diagnostic.text}", fg="red")
        typer.echo(f"{indent}  Next: {diagnostic.next_step}")
    else:
        typer.echo(f"{indent}- {diagnostic.text}")
