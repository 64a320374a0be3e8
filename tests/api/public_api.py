"""Prints the host's public API: `python -m tests.api.public_api > tests/api/public_api.txt`."""

import ast
import inspect
import textwrap
from importlib import import_module

import typer

from bridge_server.cli import cli
from bridge_server.commands import COMMANDS
from bridge_server.commands.definitions import build_tool_definition

PACKAGES = ("bridge_server", "bridge_server.conformance", "bridge_server.mock")
#: Classes that users receive from the public API without importing them.
RETURNED_CLASSES = (
    "bridge_server.commands.reply.CommandReply",
    "bridge_server.driver.assertions.AppAssertions",
    "bridge_server.driver.assertions.LocatorAssertions",
    "bridge_server.driver.screenshot.Screenshot",
    "bridge_server.protocol.elements.Bounds",
    "bridge_server.protocol.elements.Element",
    "bridge_server.protocol.methods.handshake.Health",
    "bridge_server.protocol.methods.logs.AppError",
    "bridge_server.protocol.methods.queries.ScreenSnapshot",
    "bridge_server.protocol.methods.tools.Tool",
    "bridge_server.protocol.screen_diff.Diff",
)


def format_definition(node):
    """Yield the public declarations of `node`. They come from the source, so they do not vary by Python version."""
    match node:
        case ast.ClassDef():
            yield f"class {node.name}({', '.join(map(ast.unparse, node.bases))})"
            yield from sorted(f"    {line}" for child in node.body for line in format_definition(child))
        case ast.FunctionDef() | ast.AsyncFunctionDef() if node.name == "__init__" or node.name[0] != "_":
            is_property = any("property" in ast.unparse(decorator) for decorator in node.decorator_list)
            keyword = "property" if is_property else "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
            yield f"{keyword} {node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}"
        case ast.AnnAssign(target=ast.Name(id=name)) if name[0] != "_":
            yield f"{name}: {ast.unparse(node.annotation)}"
        case ast.Assign(targets=[ast.Name(id=name)]) if name[0] != "_":
            yield ast.unparse(node)


def format_export(module_name, name):
    value = getattr(import_module(module_name), name)
    if not callable(value):
        return [f"{name}: {type(value).__name__}"]
    return format_definition(ast.parse(textwrap.dedent(inspect.getsource(value))).body[0])


def format_cli_commands(command, path):
    parameters = ["/".join(parameter.opts) for parameter in command.params]
    yield " ".join([path, *parameters])
    for name in sorted(command.list_commands(None)) if hasattr(command, "list_commands") else ():
        yield from format_cli_commands(command.get_command(None, name), f"{path} {name}")


def format_tool(command):
    schema = build_tool_definition(command, "mcp")["inputSchema"]
    parameters = (
        f"{name}{'' if name in schema.get('required', ()) else '?'}: {'|'.join(field.get('enum', [field['type']]))}"
        for name, field in schema.get("properties", {}).items()
    )
    return f"{command.name}({', '.join(parameters)})"


def format_public_api():
    sections = {
        package: [line for name in sorted(import_module(package).__all__) for line in format_export(package, name)]
        for package in PACKAGES
    }
    sections["Returned classes"] = [line for path in RETURNED_CLASSES for line in format_export(*path.rsplit(".", 1))]
    sections["MCP tools"] = sorted(map(format_tool, COMMANDS.values()))
    sections["Command line"] = format_cli_commands(typer.main.get_command(cli), "mobile-bridge")
    return "\n\n".join("\n".join([f"# {title}", *lines]) for title, lines in sections.items())


if __name__ == "__main__":
    print(format_public_api())
