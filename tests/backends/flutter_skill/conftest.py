from contextlib import AsyncExitStack

import pytest

from bridge_server import connect
from tests.support.flutter_skill_sdks import SDK_CLASSES


@pytest.fixture
async def connect_to():
    """A function that starts a fake SDK and returns an `App` that is connected to it."""
    async with AsyncExitStack() as stack:

        async def start_and_connect(sdk):
            await stack.enter_async_context(sdk)
            return await stack.enter_async_context(connect(sdk.port, timeout=100))

        yield start_and_connect


@pytest.fixture(params=SDK_CLASSES, ids=lambda sdk_class: sdk_class.framework)
def sdk_class(request):
    return request.param
