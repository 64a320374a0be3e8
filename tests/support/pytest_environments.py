"""Virtual environments that hold this package beside other versions of pytest and its plugins."""

import os
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import bridge_server
from tests.support.reference_apps import ROOT
from tests.support.toolchains import create_virtual_environment

REQUIREMENTS = {
    "pytest-7.0": ("pytest==7.0.1", "pluggy==1.0.0"),
    "pytest-7.4-asyncio-0.21": ("pytest==7.4.4", "pytest-asyncio==0.21.2"),
    "pytest-8.1": ("pytest==8.1.2",),
    "pytest-8.3-asyncio-0.23": ("pytest==8.3.5", "pytest-asyncio==0.23.8"),
    "pytest-8.3-asyncio-0.25": ("pytest==8.3.5", "pytest-asyncio==0.25.3"),
    "pytest-flask": ("pytest==8.3.5", "pytest-flask==1.3.0"),
}


def prepare_environment(name, directory):
    """Return the interpreter of the environment `name`, and the `PYTHONPATH` that adds this package to it.

    The environments share one install of the package's dependencies. The package and its entry point are linked into
    `directory`, so that a cached environment never holds stale source.
    """
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [site_packages] = create_virtual_environment(*dependencies).glob("lib/*/site-packages")
    metadata = next(path for path in distribution("mobile-bridge").files if path.name == "METADATA").locate().parent
    for target in (Path(bridge_server.__file__).parent, metadata):
        (directory / target.name).symlink_to(target)
    python = create_virtual_environment(*REQUIREMENTS[name]) / "bin/python"
    return python, os.pathsep.join(map(str, (directory, site_packages)))
