"""Recognizes password fields in apps whose SDK reports them like any other field."""

import re

_SECRET_NAME_PATTERN = re.compile(
    r"pass(word|code|phrase|wd)|pwd|secret|secure.?(text|field)|token|cv[vc]|(?<![a-z])(pass|pw|pin|otp)(?![a-z])"
)
_CAMEL_CASE_BOUNDARY_PATTERN = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})")
_BULLETS_PATTERN = re.compile("[•●∙*]+")


def is_secure_field(*names: str | None, value: object) -> bool:
    """Return whether one of a field's `names` (type, key, label, hint) denotes a secret, or `value` is all bullets."""
    text = " ".join(name for name in names if name)
    search_text = f"{text} {_CAMEL_CASE_BOUNDARY_PATTERN.sub(' ', text)}".lower()
    return bool(
        _SECRET_NAME_PATTERN.search(search_text) or (isinstance(value, str) and _BULLETS_PATTERN.fullmatch(value))
    )
