import pytest


@pytest.fixture
def run_command(session):
    """A function that runs a command in `session`, and returns the text of its reply."""

    async def run_command(name, /, **arguments):
        return (await session.run(name, arguments)).text

    return run_command
