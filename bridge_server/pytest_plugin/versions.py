"""The versions of pytest and pytest-asyncio that the fixtures need. An older version affects no other test."""

from __future__ import annotations

import re
import sys

import pytest

#: The hooks need `pytest.FixtureDef` and `hookimpl(wrapper=True)`.
MIN_PYTEST_VERSION = "8.1"
#: The event loop fixtures need `loop_scope`.
MIN_PYTEST_ASYNCIO_VERSION = "0.24"


def has_pytest_asyncio(config: pytest.Config) -> bool:
    """Look for the module, since the plugin's name depends on whether an entry point or `-p` loaded it."""
    plugin = sys.modules.get("pytest_asyncio.plugin")
    return plugin is not None and config.pluginmanager.is_registered(plugin)


def find_version_error(config: pytest.Config | None = None) -> str | None:
    """Return a message that names each package that is too old, or None. Without `config`, check only pytest."""
    packages = [("pytest", pytest.__version__, MIN_PYTEST_VERSION)]
    if config and has_pytest_asyncio(config):
        packages.append(("pytest-asyncio", sys.modules["pytest_asyncio"].__version__, MIN_PYTEST_ASYNCIO_VERSION))
    messages = [
        f"Mobile Bridge's fixtures need {name}>={minimum}, and {installed} is installed. Upgrade {name}."
        for name, installed, minimum in packages
        if _parse_version(installed) < _parse_version(minimum)
    ]
    return "\n".join(messages) or None


def _parse_version(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:2]]
