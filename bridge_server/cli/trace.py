"""The subcommand that renders a trace as an HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from .runner import run_cli_coroutine


def render_trace(
    file: Annotated[Path, typer.Argument(help="A trace from `serve --trace` or pytest.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The page to write. Default: FILE, ending in .html.")
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Render a trace as one HTML page."""

    async def write_page() -> None:
        from ..tracing.trace_page import write_trace_page

        trace_path = file.expanduser()
        page_path = write_trace_page(
            trace_path, output.expanduser() if output else trace_path.parent / f"{trace_path.stem}.html"
        )
        typer.echo(page_path)
        if open_browser:
            typer.launch(page_path.absolute().as_uri())

    run_cli_coroutine(write_page())
