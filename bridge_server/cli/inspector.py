"""The subcommand that serves the inspector."""

from typing import Annotated

import typer

from .options import AppOption, TokenOption
from .runner import run_cli_coroutine


def run_inspector(
    app: AppOption = None,
    token: TokenOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free port.")] = 0,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve a page with the app's live screen and tree."""

    async def serve_until_stopped() -> None:
        import asyncio

        from ..commands.session import Session
        from ..inspector.server import serve_inspector

        open_url = typer.launch if open_browser else None
        async with Session(app, token) as session, serve_inspector(session, port, open_url) as url:
            typer.echo(url)
            await asyncio.Event().wait()

    run_cli_coroutine(serve_until_stopped())
