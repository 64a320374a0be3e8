"""The declarations of the real iOS SDK, read from NativeScript's typings, which are generated from Apple's headers.

A name is the Objective-C selector without its colons: `setOn:animated:` is `setOnAnimated`.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

FRAMEWORKS = (
    "ObjectiveC",
    "Foundation",
    "CoreFoundation",
    "CoreGraphics",
    "QuartzCore",
    "UIUtilities",
    "UIKit",
    "WebKit",
)
TOP_LEVEL_PATTERN = re.compile(r"(?:declare )?(class|interface|const enum|var|const|function) (\w+)(.*)")
MEMBER_PATTERN = re.compile(r"\t(?:static |readonly )*(\w+)\??(?:<[^(]*>)?(?:\(|:| =)")
SINCE_PATTERN = re.compile(r"\s*\* @since (\d+)")


@dataclass
class Declaration:
    """A type, function or constant. `min_version` and the values of `members` are major iOS versions."""

    min_version: int
    parents: list[str] = field(default_factory=list)
    members: dict[str, int] = field(default_factory=dict)


class RealSdk:
    def __init__(self, package_directory: Path) -> None:
        self.declarations: dict[str, Declaration] = {}
        for framework in FRAMEWORKS:
            self._parse_typings(package_directory / f"lib/ios/objc-x86_64/objc!{framework}.d.ts")

    def get_members(self, type_name: str) -> dict[str, int]:
        """Return the minimum iOS version of each member that `type_name` declares, inherits or adopts."""
        if (declaration := self.declarations.get(type_name)) is None:
            return {}
        inherited_members: dict[str, int] = {}
        for parent in declaration.parents:
            inherited_members |= self.get_members(parent)
        return inherited_members | declaration.members

    def _parse_typings(self, path: Path) -> None:
        min_version, declaration = 0, Declaration(0)
        for line in path.read_text().splitlines():
            if match := SINCE_PATTERN.match(line):
                min_version = int(match[1])
            elif match := TOP_LEVEL_PATTERN.match(line):
                declaration = self.declarations.setdefault(match[2], Declaration(min_version))
                if match[1] in ("class", "interface"):
                    type_names = re.findall(r"\b[A-Z_]\w+", re.sub(r"<.*?>", "", match[3]))
                    declaration.parents += [name for name in type_names if name != match[2]]
                min_version = 0
            elif match := MEMBER_PATTERN.match(line):
                declaration.members[match[1]] = min_version
                min_version = 0
