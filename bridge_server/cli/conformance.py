"""`mobile-bridge conformance`. The suite is imported only when it runs, so that `--help` stays fast."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .runner import EXIT_FAILURE, EXIT_NO_APP

if TYPE_CHECKING:
    from ..conformance import Check, Report


def run_conformance(
    url: Annotated[
        str | None, typer.Argument(help="The bridge's URL or port. Without one, the mock is started and checked.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    junit: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write JUnit XML to this file.")] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A check (act.once), group (ws), pattern (*.shape) or level (protocol). Repeatable."
        ),
    ] = None,
    token: Annotated[str | None, typer.Option(envvar="MOBILE_BRIDGE_TOKEN", help="The bridge's token.")] = None,
    crash: Annotated[bool, typer.Option("--crash", help="End by crashing the reference app.")] = False,
) -> None:
    """Check a bridge against the protocol. Exits with 1 if it violates a MUST rule."""
    import asyncio
    import json

    from rich.console import Console

    from ..conformance import NoBridgeError, TokenError, select

    try:
        report = asyncio.run(_run_checks(url, token, crash, select(only or [])))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    except TokenError as error:
        raise typer.BadParameter(str(error), param_hint="--token") from None
    except NoBridgeError as error:
        typer.echo(error, err=True)
        raise typer.Exit(EXIT_NO_APP) from None

    if as_json:
        typer.echo(json.dumps(report.as_json(), indent=2))
    else:
        report.print_summary(Console())
    if junit:
        try:
            junit.parent.mkdir(parents=True, exist_ok=True)
            junit.write_bytes(report.as_junit())
        except OSError as error:
            raise typer.BadParameter(f"cannot write {junit}: {error.strerror}", param_hint="--junit") from None
    if not report.conforms:
        raise typer.Exit(EXIT_FAILURE)


async def _run_checks(url: str | None, token: str | None, crash: bool, checks: "list[Check]") -> "Report":
    import secrets
    from contextlib import AsyncExitStack

    from rich.console import Console
    from rich.progress import Progress

    from ..conformance import Bridge, Report, run

    async with AsyncExitStack() as stack:
        if url is None:
            from ..mock import MockServer

            # No other client uses this mock, so the token and crash checks can run too.
            token, crash = secrets.token_hex(16), True
            url = (await stack.enter_async_context(MockServer(port=0, token=token))).url
        bridge, outcomes = Bridge.at(url, token, may_crash=crash), []
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task_id = progress.add_task("Checking", total=len(checks))
            async for outcome in run(bridge, checks):
                outcomes.append(outcome)
                progress.update(task_id, advance=1, description=f"{outcome.check.id:<26}")
    return Report(bridge, outcomes)
