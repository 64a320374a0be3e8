"""Runs a subcommand's coroutine, and turns its failure into a message and an exit code."""

from collections.abc import Coroutine
from typing import Any

import typer

from ..errors import BadRequest, BridgeError, NoApp
from ..progress import progress_listener
from .output import print_error

EXIT_FAILURE = 1
EXIT_USAGE = 2
EXIT_NO_APP = 3
_EXIT_CODES = {
    BadRequest.code: EXIT_USAGE,
    NoApp.code: EXIT_NO_APP,
    "several_apps": EXIT_NO_APP,
    "token_required": EXIT_NO_APP,
}


def run_cli_coroutine(coroutine: Coroutine[Any, Any, None], *, as_json: bool = False) -> None:
    """Run `coroutine` to completion. SIGTERM cancels it as Ctrl-C does, so that it cleans up."""
    import asyncio
    import signal

    async def run_until_terminated() -> None:
        # The task is cancelled directly, because a shell script's background job ignores SIGINT.
        loop, task = asyncio.get_running_loop(), asyncio.create_task(coroutine)
        previous_handler = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        try:
            await task
        finally:
            signal.signal(signal.SIGTERM, previous_handler)

    progress_listener.set(lambda message: typer.echo(message, err=True))
    try:
        asyncio.run(run_until_terminated())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    except BridgeError as error:
        print_error(error, as_json)
        raise typer.Exit(_EXIT_CODES.get(error.code, EXIT_FAILURE)) from None
