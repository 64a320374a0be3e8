import pytest

from tests.support.pytest_project import project

__all__ = ["project"]


@pytest.fixture
async def reset_calls(mock):
    """A list that gains an entry at each call of the mock's `reset` tool."""
    calls = []
    mock.app.register_tool("reset", "Counts its calls.", lambda: calls.append(None))
    return calls
