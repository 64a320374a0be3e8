"""The options that several subcommands share."""

from typing import Annotated

import typer

AppOption = Annotated[
    str | None,
    typer.Option("--app", help="The app's URL, port, name, id or device. Default: MOBILE_BRIDGE_APP, or the only app."),
]
TokenOption = Annotated[str | None, typer.Option("--token", help="The app's token. Default: MOBILE_BRIDGE_TOKEN.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
