"""Asserts the code of a `BridgeError`."""

from contextlib import contextmanager

import pytest

from bridge_server import Refused


@contextmanager
def raises_code(code, error_type=Refused):
    """Like `pytest.raises(error_type)`, and also assert the error's `code`."""
    with pytest.raises(error_type) as raised:
        yield raised
    assert raised.value.code == code, str(raised.value)
