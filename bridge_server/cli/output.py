"""Prints replies and errors, as text or as JSON."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ..commands.reply import CommandReply
from ..errors import BadRequest, BridgeError

if TYPE_CHECKING:
    from ..driver.screenshot import Screenshot


def print_json(value: object) -> None:
    typer.echo(json.dumps(value))


def print_reply(reply: CommandReply, as_json: bool, image_path: Path | None = None) -> None:
    """Print `reply`. Its image is saved to `image_path`, or else to a new file, and that path is printed too."""
    file_field = {"file": str(_save_image(reply.image, image_path))} if reply.image else {}
    if as_json:
        print_json({"ok": True, "text": reply.text, "result": reply.serialize_data(), **file_field})
    else:
        typer.echo("\n".join([reply.text, *file_field.values()]))


def print_error(error: BridgeError, as_json: bool) -> None:
    """Print the code, the message and the hint: as JSON to stdout, or as text to stderr."""
    if as_json:
        print_json({"ok": False, "error": {"code": error.code, "message": error.message, "hint": error.hint}})
    else:
        typer.echo(error, err=True)


def _save_image(image: "Screenshot", path: Path | None) -> Path:
    from datetime import datetime

    path = path or Path(f"screenshot-{datetime.now():%Y%m%d-%H%M%S-%f}.{image.format}")
    try:
        image.save(path)
    except OSError as error:
        raise BadRequest(f"cannot write {path}: {error.strerror}") from None
    return path
