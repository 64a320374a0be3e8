"""Fixtures that return pytest-asyncio's event loop of each scope. They are loaded only together with that plugin."""

import asyncio
from typing import Any

import pytest_asyncio


def _create_loop_fixture(scope: Any) -> object:
    @pytest_asyncio.fixture(name=f"_bridge_{scope}_loop", loop_scope=scope)
    async def running_loop() -> asyncio.AbstractEventLoop:
        return asyncio.get_running_loop()

    return running_loop


function_loop = _create_loop_fixture("function")
class_loop = _create_loop_fixture("class")
module_loop = _create_loop_fixture("module")
package_loop = _create_loop_fixture("package")
session_loop = _create_loop_fixture("session")
