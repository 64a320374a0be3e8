"""Dumps the public API of the Swift package. To update the checked-in dump: `python -m ios_sdk.checks.public_api`."""

from collections import defaultdict

from .toolchain import REPOSITORY_ROOT, extract_symbol_graphs

API_DUMP_PATH = REPOSITORY_ROOT / "ios_sdk/public-api.txt"
# The compiler adds these conformances itself, and the set depends on its version.
IMPLICIT_PROTOCOLS = {"BitwiseCopyable", "Copyable", "Escapable", "SendableMetatype"}


def dump_public_api() -> str:
    """Return the qualified name, declaration and conformances of each public symbol, sorted by name."""
    entries = []
    for graph in extract_symbol_graphs("MobileBridge"):
        conformances = defaultdict(set)
        for relationship in graph["relationships"]:
            if relationship["kind"] == "conformsTo":
                conformances[relationship["source"]].add(relationship["targetFallback"].removeprefix("Swift."))
        for symbol in graph["symbols"]:
            # A symbol without a location is synthesized by the compiler.
            if "location" not in symbol:
                continue
            lines = [".".join(symbol["pathComponents"])]
            lines.append("".join(fragment["spelling"] for fragment in symbol["declarationFragments"]))
            if protocols := conformances[symbol["identifier"]["precise"]] - IMPLICIT_PROTOCOLS:
                lines.append(f"conforms to {', '.join(sorted(protocols))}")
            entries.append("\n    ".join(lines) + "\n")
    return "".join(sorted(entries))


if __name__ == "__main__":
    API_DUMP_PATH.write_text(dump_public_api())
