"""Lists the public symbols of the fake frameworks, and finds the declaration of each in the real iOS SDK."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .real_sdk import RealSdk

ANNOTATION_PATTERN = re.compile(r"// (?:objc: (\w+)|(swift))$")
# When Swift imports a selector, it omits type names and moves prepositions into argument labels.
OMITTED_WORDS_PATTERN = r"(?:[A-Z][A-Za-z]*?)??"
# The members that `OptionSet` and `RawRepresentable` require.
SYNTHESIZED_MEMBERS = ("rawValue", "init(rawValue:)")
# These files emulate a language feature and private API, so the SDK's headers do not declare their symbols.
EXCLUDED_FILES = ("OptionalCalls.swift", "PrivateSymbols.swift")
TYPE_KINDS = ("swift.class", "swift.struct", "swift.enum", "swift.protocol")


@dataclass(frozen=True)
class Symbol:
    """`path` is like `("UISwitch", "setOn(_:animated:)")`. `objc_name` is set if an `// objc:` comment gives it."""

    path: tuple[str, ...]
    is_type: bool = False
    objc_name: str | None = None

    def __str__(self) -> str:
        return ".".join(self.path)

    @property
    def name_parts(self) -> list[str]:
        """The base name and the argument labels."""
        return re.findall(r"[A-Za-z]\w*", self.path[-1])


def list_public_symbols(graphs: list[dict[str, Any]]) -> Iterator[Symbol]:
    """Yield the symbols in `graphs`, except overrides and those annotated `// swift` or in a type that is."""
    for graph in graphs:
        override_ids = {edge["source"] for edge in graph["relationships"] if edge["kind"] == "overrides"}
        swift_only_paths = set()
        for entry in sorted(graph["symbols"], key=lambda symbol: symbol["pathComponents"]):
            path, location = tuple(entry["pathComponents"]), entry.get("location")
            if not location or entry["identifier"]["precise"] in override_ids or path[-1] in SYNTHESIZED_MEMBERS:
                continue
            source_path = Path(location["uri"].removeprefix("file://"))
            lines, index = source_path.read_text().splitlines(), location["position"]["line"]
            annotation = ANNOTATION_PATTERN.search(lines[index]) or ANNOTATION_PATTERN.match(lines[index - 1].strip())
            if annotation and annotation[2]:
                swift_only_paths.add(path)
            if source_path.name not in EXCLUDED_FILES and not {path, path[:-1]} & swift_only_paths:
                yield Symbol(path, entry["kind"]["identifier"] in TYPE_KINDS, annotation[1] if annotation else None)


class SymbolResolver:
    """Maps Swift symbols to Objective-C declarations, by reversing the renaming that Swift's importer does."""

    def __init__(self, sdk: RealSdk, symbols: list[Symbol]) -> None:
        self._sdk = sdk
        self._objc_type_names = {
            symbol.path: symbol.objc_name for symbol in symbols if symbol.is_type and symbol.objc_name
        }
        self._objc_type_names[("IndexPath",)] = "NSIndexPath"

    def find_min_version(self, symbol: Symbol) -> int | None:
        """Return the iOS version that added `symbol`, or None if the real SDK does not declare it."""
        if symbol.is_type or len(symbol.path) == 1:
            name = self._get_objc_type_name(symbol.path) if symbol.is_type else symbol.name_parts[0]
            if name in self._sdk.declarations:
                return self._sdk.declarations[name].min_version
            # A group of constants has no declaration of its own, only a common prefix.
            return min(self._find_constants(name).values(), default=None) if symbol.is_type else None
        type_name = self._get_objc_type_name(symbol.path[:-1])
        candidates = self._sdk.get_members(type_name) | self._find_constants(type_name)
        if symbol.objc_name:
            constant = self._sdk.declarations.get(symbol.objc_name)
            return constant.min_version if constant else candidates.get(symbol.objc_name)
        matches = [name for name in candidates if re.fullmatch(_build_selector_pattern(symbol), name)]
        return candidates[min(matches, key=len)] if matches else None

    def _get_objc_type_name(self, path: tuple[str, ...]) -> str:
        return self._objc_type_names.get(path, "".join(path))

    def _find_constants(self, prefix: str) -> dict[str, int]:
        return {
            name.removeprefix(prefix): declaration.min_version
            for name, declaration in self._sdk.declarations.items()
            if name.startswith(prefix) and name != prefix and not declaration.members
        }


def _build_selector_pattern(symbol: Symbol) -> str:
    base_name, *labels = symbol.name_parts
    if "(" not in symbol.path[-1]:
        # Swift names a Boolean property after its getter, and imports `blackColor` as `UIColor.black`.
        return f"(?i:{base_name}|{base_name.removeprefix('is')}|{base_name}{symbol.path[-2].removeprefix('UI')})"
    if symbol.path[-1].endswith("()"):
        return base_name
    if base_name == "init":
        # Swift also imports a factory class method as an initializer.
        base_name = r"[a-z]\w*?(?:With|For)"
    label_patterns = [f"{OMITTED_WORDS_PATTERN}{label[0].upper()}{label[1:]}" for label in labels]
    return base_name + "".join(label_patterns) + OMITTED_WORDS_PATTERN
