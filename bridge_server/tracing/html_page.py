"""Builds a self-contained HTML page from the shared screen view and the page's own files."""

import base64
import hashlib
import json
from pathlib import Path

_SCREEN_VIEW_STEM = Path(__file__).parent / "web/screen"


def build_page(title: str, stem: Path, *, allow_same_origin_requests: bool = False) -> str:
    """Inline `stem.html`, `stem.css` and `stem.js`. The script runs after any data blocks that the caller appends."""
    style, script = (_read_asset(_SCREEN_VIEW_STEM, suffix) + _read_asset(stem, suffix) for suffix in (".css", ".js"))
    # If app text were ever parsed as markup, the policy would still prevent it from running or sending a request.
    policy = (
        f"default-src 'none'; img-src data:; style-src '{_hash_source(style)}'; script-src '{_hash_source(script)}'"
    )
    policy += "; base-uri 'none'; form-action 'none'" + ("; connect-src 'self'" if allow_same_origin_requests else "")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<script type="module">{script}</script>
<body>
{_read_asset(stem, ".html")}"""


def build_data_block(kind: str, value: object) -> str:
    """Embed `value` as JSON for the page's script. Every `<` is escaped, so no text can close the element."""
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" data-kind="{kind}">{text}</script>\n'


def _read_asset(stem: Path, suffix: str) -> str:
    return stem.with_suffix(suffix).read_text(encoding="utf-8")


def _hash_source(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
