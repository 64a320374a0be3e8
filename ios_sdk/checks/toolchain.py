"""Runs the Swift toolchain for the checks in this directory."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

REPOSITORY_ROOT = Path(__file__).resolve().parents[2]


def run_with_swift(command: str) -> str:
    """Run the shell `command` in the package root with Swift on the PATH, and return its standard output."""
    arguments = [str(REPOSITORY_ROOT / "ios_sdk/scripts/with-swift"), "bash", "-ec", command]
    return subprocess.run(arguments, cwd=REPOSITORY_ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def extract_symbol_graphs(module: str) -> list[dict[str, Any]]:
    """Build `module` and return the symbol graphs of its public API, including its extensions of other modules."""
    output_directory = Path(".build/symbols", module)
    shutil.rmtree(REPOSITORY_ROOT / output_directory, ignore_errors=True)
    run_with_swift(f"""
        swift build --target {module}
        mkdir -p {output_directory}
        swift symbolgraph-extract -module-name {module} -I .build/debug/Modules -output-dir {output_directory} \
            -target "$(dirname "$(readlink .build/debug)")" -skip-synthesized-members
    """)
    return [json.loads(path.read_text()) for path in sorted((REPOSITORY_ROOT / output_directory).glob("*.json"))]
