"""The manual's Python examples run, and its links, paths and signatures are valid."""

import ast
import inspect
import os
import re
import subprocess
import sys

import pytest

from bridge_server import App, Locator
from bridge_server.commands import COMMANDS
from tests.docs.pages import PAGES, extract_code_blocks, get_page_name
from tests.support.reference_apps import ROOT, launch_reference_app

ADDRESS = re.compile(r"http://(127\.0\.0\.1|localhost):\d+")
WITH_AWAIT = f"""
import asyncio, sys
if waiting := eval(compile(sys.argv[1], "example", "exec", {ast.PyCF_ALLOW_TOP_LEVEL_AWAIT})):
    asyncio.run(waiting)
"""


@pytest.fixture
def run(tmp_path):
    with launch_reference_app("mock") as url:
        environment = os.environ | {"MOBILE_BRIDGE_APP": url, "PASSWORD": "correct horse"}

        def run_command(*command):
            # An example reaches this mock, whatever address it names.
            command = [ADDRESS.sub(url, argument) for argument in command]
            done = subprocess.run(command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True)
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"

        yield run_command


@pytest.mark.parametrize(
    "source",
    [pytest.param(source, id=get_page_name(page)) for page in PAGES for source in extract_code_blocks(page, "python")],
)
def test_python_examples_run_on_the_mock(source, run, tmp_path):
    assert not re.search(r"\b181\d\d\b", ADDRESS.sub("", source)), "it names a port that is not ours"
    if "def test_" in source:
        assert not ADDRESS.search(source)
        (tmp_path / "test_example.py").write_text(source)
        run(sys.executable, "-m", "pytest")
    else:
        run(sys.executable, "-c", WITH_AWAIT, source)


@pytest.mark.parametrize("page", PAGES, ids=get_page_name)
def test_links_resolve(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_tool_table_lists_every_parameter():
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*?)\|", (ROOT / "docs/mcp.md").read_text(), re.MULTILINE))
    naming = {"target", "key", "text", "label", "within", "role", "index"}
    for command in COMMANDS.values():
        listed = set(re.findall(r"`(\w+)`", rows[command.name]))
        real = {parameter.name for parameter in command.parameters}
        assert listed <= real <= listed | (naming if "Element" in rows[command.name] else set())


@pytest.mark.parametrize("page", PAGES, ids=get_page_name)
def test_repository_paths_exist(page):
    paths = re.findall(r"`((?:bridge_server|android_sdk|ios_sdk|protocol|tests)/[\w./-]*)`", page.read_text())

    assert [path for path in paths if not (ROOT / path).exists()] == []


def format_signature(node):
    """Return the signature without `self`, and with no quotes around forward references."""
    parameters = re.sub(r"^self(, |$)", "", ast.unparse(node.args))
    return f"{type(node).__name__} {node.name}({parameters}) -> {ast.unparse(node.returns)}".replace("'", "")


@pytest.mark.parametrize("documented_class", [App, Locator])
def test_python_reference_has_every_signature(documented_class):
    section = (ROOT / "docs/python.md").read_text().partition(f"## {documented_class.__name__}\n")[2]
    block = re.search(r"```py\n(.*?)```", section, re.DOTALL)[1]
    documented = ast.parse(re.sub(r"(\) -> [^#\n]*)", r"\1: ...", block)).body
    actual = ast.parse(inspect.getsource(documented_class)).body[0].body

    def collect_signatures(nodes):
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
        return {format_signature(node) for node in functions if not re.match(r"_|close$|health$", node.name)}

    assert collect_signatures(documented) == collect_signatures(actual)
