"""Converts a trace to one HTML page, with only one step in memory at a time."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import BadRequest
from . import trace_file
from .html_page import build_data_block, build_page


def write_trace_page(trace_path: Path, page_path: Path) -> Path:
    """Write the page and return `page_path`. The file is replaced atomically, so a failure leaves no partial page."""
    if page_path.resolve() == trace_path.resolve():
        raise BadRequest(f"the page would overwrite the trace {trace_path}. Pass another path with --output")
    try:
        with (
            trace_file.read_trace(trace_path) as (header, entries),
            TemporaryDirectory(dir=page_path.parent) as directory,
        ):
            with (temporary_path := Path(directory, "page.html")).open("w", encoding="utf-8") as file:
                file.write(build_page("Trace", Path(__file__).parent / "web/trace"))
                file.write(build_data_block("header", header.model_dump(mode="json")))
                file.writelines(build_data_block("step", entry.model_dump(exclude_defaults=True)) for entry in entries)
            return temporary_path.replace(page_path)
    except OSError as error:
        raise BadRequest(f"cannot write {page_path}: {error.strerror}") from None
