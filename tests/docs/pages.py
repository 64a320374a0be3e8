"""The manual's pages, and the code in them."""

import re

from tests.support.reference_apps import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("protocol/*.md"))]


def get_page_name(page):
    return str(page.relative_to(ROOT))


def extract_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def extract_commands(page):
    """Return each shell command as it is typed, in the order of the page."""
    commands = []
    for language, block in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        is_transcript = language == "console"
        commands += (
            re.findall(r"^\$ (.*)", block, re.MULTILINE) if is_transcript else block.replace("\\\n", "").splitlines()
        )
    return commands
