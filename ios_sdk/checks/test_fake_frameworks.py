"""The SDK compiles against the fake frameworks, so a check of their symbols covers every UIKit symbol that it uses."""

import re

import pytest

from ios_sdk.checks.fake_symbols import Symbol, SymbolResolver, list_public_symbols
from ios_sdk.checks.real_sdk import RealSdk
from ios_sdk.checks.toolchain import REPOSITORY_ROOT, extract_symbol_graphs
from tests.support.toolchains import install_npm_package

MIN_IOS_VERSION = 15


@pytest.fixture(scope="module")
def symbols():
    return list(list_public_symbols(extract_symbol_graphs("UIKit") + extract_symbol_graphs("WebKit")))


@pytest.fixture(scope="module")
def resolver(symbols):
    package_directory = install_npm_package("@nativescript/types-ios@9.1.2") / "node_modules/@nativescript/types-ios"
    return SymbolResolver(RealSdk(package_directory), symbols)


def find_unguarded_uses(symbol, min_version, source):
    """Yield the number of each line that uses `symbol` outside an `#available` for `min_version` or later."""
    pattern = r"\b" + r"\b[^{}]*?\b".join(symbol.name_parts) + r"\b"
    lines = source.splitlines()
    for match in re.finditer(pattern, source):
        line_index = source.count("\n", 0, match.end())
        versions = re.findall(r"#available\(iOS (\d+)", join_enclosing_lines(lines, line_index))
        if not any(int(version) >= min_version for version in versions):
            yield line_index + 1


def join_enclosing_lines(lines, line_index):
    """Join a line of formatted code with the first line of each statement that encloses it."""
    text, min_indent = "", float("inf")
    for line in reversed(lines[: line_index + 1]):
        indent = len(line) - len(line.lstrip())
        if line.strip() not in ("", "{") and indent < min_indent:
            text, min_indent = text + line, indent
    return text


def test_every_public_symbol_is_in_the_real_sdk(symbols, resolver):
    assert len(symbols) > 400
    assert [str(symbol) for symbol in symbols if resolver.find_min_version(symbol) is None] == []


@pytest.mark.parametrize(
    "name", ["UIButton.tap()", "UIAlertAction.handler", "UISwitch.setOn(_:loudly:)", "UIView.isOn", "UIFinger.point"]
)
def test_nonexistent_or_private_member_is_not_resolved(resolver, name):
    assert resolver.find_min_version(Symbol(tuple(name.split(".")))) is None


def test_symbols_newer_than_the_deployment_target_are_guarded(symbols, resolver):
    newer_symbols = {
        symbol: version for symbol in symbols if (version := resolver.find_min_version(symbol) or 0) > MIN_IOS_VERSION
    }
    assert newer_symbols[Symbol(("UITableViewDelegate", "tableView(_:performPrimaryActionForRowAt:)"))] == 16
    assert [
        f"{path.name}:{line_number} uses {symbol}, which requires iOS {version}"
        for path in (REPOSITORY_ROOT / "ios_sdk/Sources").rglob("*.swift")
        for symbol, version in newer_symbols.items()
        for line_number in find_unguarded_uses(symbol, version, path.read_text())
    ] == []


def test_use_without_a_sufficient_availability_guard_is_found():
    source = "if #available(iOS 17, *) {\n    a.run()\n}\na.run()\nif #available(iOS 16, *) {\n    a.run()\n}"
    assert list(find_unguarded_uses(Symbol(("UIView", "run()")), 17, source)) == [4, 6]
