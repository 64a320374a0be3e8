"""A user's project, in which pytest runs as a subprocess."""

import asyncio
import os
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass(frozen=True)
class PytestResult:
    status: int
    output: str

    def assert_ends_with(self, summary):
        assert f"{summary} in " in self.output.splitlines()[-1], self.output
        assert self.output.splitlines()[-1].strip("= ").startswith(summary), self.output


@dataclass(frozen=True)
class Project:
    root: Path
    python: Path | str = sys.executable

    def write_files(self, source, name="test_it.py"):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(textwrap.dedent(source), encoding="utf-8")

    @property
    def traces(self):
        return sorted(self.root.glob("bridge-traces/*.jsonl"))

    async def run_pytest(self, *arguments, **variables):
        """Run pytest without blocking, so that a mock on this event loop can serve the run."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        process = await asyncio.create_subprocess_exec(
            *(self.python, "-m", "pytest", "-p", "no:hypothesispytest", *arguments),
            cwd=self.root,
            env=inherited | {"XDG_CACHE_HOME": str(self.root / ".cache"), "COLUMNS": "200"} | variables,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 300)
        finally:
            if process.returncode is None:
                process.kill()
        return PytestResult(process.returncode, output.decode())


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
