"""Replaces passwords in text and JSON. `protocol/vectors/README.md` specifies the rules, which the SDKs share."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from .limits import REDACTION_MARK

MAX_SECRETS = 1_000
_CONTEXT_LENGTH = 256

_COMMON_WORDS = re.compile(
    "password|passcode|secret|welcome|testing|invalid|incorrect|correct|default|example|sample|account|android|iphone"
    "|mobile|master|manager|administrator|private|public|secure|security|system|access|change|changed|unknown|nothing"
    "|something|anything|whatever|internet|computer|service|server|letter|number|username|required|success|failed"
)
_WORD = re.compile(r"[^\x00-\x60\x7b-\x7f]+|[A-Z][^\x00-\x60\x7b-\x7f]*|[^\x00-\x40\x5b-\x7f]+")
_DIGITS = re.compile("[0-9]+")
_JOINED_BEFORE = re.compile(r"[a-z0-9_][.-]?\Z")
_ESCAPE_BEFORE = re.compile(r"(%[0-9a-f]{2}|\\[nrt])\Z")
_JOINED_AFTER = re.compile(r"[.-]?[A-Za-z0-9_]")
_LABEL_BEFORE = re.compile(
    r"((pass(word|code|phrase|wd)?|pwd?|pin|otp|secret|token|credentials?|typed|entered|text.?changed)(?![a-z])"
    r"[^=:,&\n]{0,24}[=:>] *|(password|passcode|pin)( is)? |(sign.?in|log.?in|auth|credential).* / )[\\\"'\[(]*\Z"
)
_LOG_PREFIX = re.compile(r"(\[[a-z]+\] ([^ ]+: )?)?")
#: The punctuation that is left unescaped by RFC 3986, an HTML form, `encodeURIComponent` and Foundation's URL query.
_URL_SAFE_CHARACTERS = ("-._~", "-._*", "-._~!'()*", "-._~!$&'()*+,/:;=?@")


class Scope(Enum):
    """Which occurrences of a secret are redacted."""

    ANYWHERE = auto()
    TOKEN = auto()
    VALUE = auto()


class Match(NamedTuple):
    """An occurrence of a secret in a text."""

    start: int
    end: int
    scope: Scope


_Patterns = list[tuple[str, Scope]]
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class SecretRedactor:
    """Stores secrets, and replaces them with `•••` wherever they can be distinguished from ordinary text."""

    def __init__(self) -> None:
        self._secrets: dict[str, _Patterns] = {}
        self._drafts: dict[str, _Patterns] = {}
        self._fields: dict[Hashable, tuple[str, _Patterns]] = {}
        self._patterns: _Patterns | None = None
        #: Increases when the secrets change, which invalidates any cached redacted text.
        self.version = 0

    def add_secret(self, text: str) -> None:
        """Registers `text` as a complete secret. An empty `text` is ignored."""
        if text in self._secrets:
            self._secrets[text] = self._secrets.pop(text)
        elif text:
            store_entry(self._secrets, text, _build_patterns(text, is_draft=False), MAX_SECRETS)
            self._invalidate_patterns()

    def set_field_content(self, field_id: Hashable, content: str) -> None:
        """Registers the current `content` of a secure field. Its previous content becomes a draft or a secret."""
        previous = self.get_field_content(field_id)
        if content == previous:
            return
        is_deleting = len(content) == len(previous) - 1 and any(secret.startswith(previous) for secret in self._secrets)
        if previous and (len(content) > len(previous) or is_deleting):
            store_entry(self._drafts, previous, _build_patterns(previous, is_draft=True), MAX_SECRETS)
        else:
            self.add_secret(previous)
        store_entry(self._fields, field_id, (content, _build_patterns(content, is_draft=False)), MAX_SECRETS)
        self._invalidate_patterns()

    def get_field_content(self, field_id: Hashable) -> str:
        """Returns what `set_field_content` last registered for `field_id`, or an empty string."""
        return self._fields[field_id][0] if field_id in self._fields else ""

    def has_secret(self, text: str) -> bool:
        """Returns whether exactly `text` was registered as a complete secret."""
        return text in self._secrets

    def redact_text(self, text: str) -> str:
        """Returns `text` with each secret replaced. Call it before truncating or escaping `text`."""
        return self._redact_string(text, label="")

    def redact_json(self, value: object, key: str = "") -> object:
        """Returns a copy of `value` with its strings, integers and object keys redacted.

        Args:
            value: A JSON value.
            key: The object key under which `value` is stored. A key such as `pin` marks even a short secret.
        """
        match value:
            case str():
                return self._redact_string(value, key)
            case int() | float() if not isinstance(value, bool) and value % 1 == 0:
                digits = str(int(value))
                return value if self._redact_string(digits, key) == digits else REDACTION_MARK
            case list() | tuple():
                return [self.redact_json(item, key) for item in value]
            case dict():
                redacted_values = (self.redact_json(item, str(name)) for name, item in value.items())
                return dict(zip(self.redact_keys(value), redacted_values, strict=True))
        return value

    def redact_keys(self, keys: Iterable[object]) -> list[object]:
        """Returns the redacted `keys` of an object, in order and still distinct."""
        redacted_keys: dict[object, None] = {}
        for key in keys:
            redacted_key = text if (text := self._redact_string(str(key), label=None)) != str(key) else key
            while redacted_key in redacted_keys:
                redacted_key = f"{redacted_key}•"
            redacted_keys[redacted_key] = None
        return list(redacted_keys)

    def find_matches(self, text: str, label: str | None = "") -> list[Match]:
        """Returns the occurrences in `text` that must be redacted. They may overlap.

        Args:
            text: The text to search.
            label: The object key whose value is `text`, or None if `text` is itself a key.
        """
        if self._patterns is None:
            groups = [
                *self._secrets.values(),
                *self._drafts.values(),
                *(patterns for _, patterns in self._fields.values()),
            ]
            self._patterns = list({pattern for group in groups for pattern in group})
        return [
            Match(start, start + len(encoding), scope)
            for encoding, scope in self._patterns
            if encoding in text
            for start in _find_all(text, encoding)
            if _is_in_scope(text, start, start + len(encoding), scope, label)
        ]

    def _redact_string(self, text: str, label: str | None) -> str:
        return replace_matches(text, self.find_matches(text, label)) if self.version else text

    def _copy_secrets(self, other: "SecretRedactor") -> None:
        for secret in other._secrets:
            self.add_secret(secret)
        for draft, patterns in other._drafts.items():
            if draft not in self._drafts:
                store_entry(self._drafts, draft, patterns, MAX_SECRETS)
                self._invalidate_patterns()
        for field_id, (content, _) in other._fields.items():
            self.set_field_content(field_id, content)

    def _invalidate_patterns(self) -> None:
        self._patterns = None
        self.version += 1


def merge_matches(matches: Iterable[Match]) -> list[tuple[int, int]]:
    """Returns the sorted, disjoint `(start, end)` ranges that `matches` cover."""
    ranges: list[tuple[int, int]] = []
    for start, end in sorted(match[:2] for match in matches):
        if ranges and start < ranges[-1][1]:
            ranges[-1] = (ranges[-1][0], max(end, ranges[-1][1]))
        else:
            ranges.append((start, end))
    return ranges


def replace_matches(text: str, matches: Iterable[Match]) -> str:
    """Returns `text` with each range that `matches` cover replaced with the redaction mark."""
    parts, offset = [], 0
    for start, end in merge_matches(matches):
        parts += [text[offset:start], REDACTION_MARK]
        offset = end
    return "".join([*parts, text[offset:]])


def is_secret_label(key: str) -> bool:
    """Returns whether the object key `key` marks its value as a secret, as `pin` does."""
    return bool(_LABEL_BEFORE.search(f"{key.lower()}="))


def store_entry(entries: dict[_Key, _Value], key: _Key, value: _Value, capacity: int) -> None:
    """Makes `key` the newest entry, and evicts the oldest one if there are more than `capacity`."""
    entries.pop(key, None)
    entries[key] = value
    if len(entries) > capacity:
        del entries[next(iter(entries))]


def _build_patterns(secret: str, *, is_draft: bool) -> _Patterns:
    # Logcat splits a message into lines, and apps trim their input.
    variants = {secret, *(line.strip(" \t") for line in re.split("[\r\n]", secret))}
    return [
        (encoding, _get_scope(variant, is_draft))
        for variant in variants
        if variant.strip(" \t\r\n")
        for encoding in _get_encodings(variant)
    ]


def _get_scope(secret: str, is_draft: bool) -> Scope:
    length = len(secret)
    if length >= 16:
        return Scope.TOKEN if is_draft else Scope.ANYWHERE
    word = secret.strip(" ")
    if _WORD.fullmatch(word):
        is_ordinary = len(word) < (8 if is_draft else 6) or _COMMON_WORDS.fullmatch(word.lower())
        return Scope.VALUE if is_ordinary else Scope.TOKEN
    if length < 4:
        return Scope.VALUE
    return Scope.TOKEN if is_draft or length < 6 or _DIGITS.fullmatch(secret) else Scope.ANYWHERE


def _get_encodings(secret: str) -> set[str]:
    """Returns `secret` as it appears in plain text, in a JSON string and in a URL."""
    in_json = [json.dumps(secret, ensure_ascii=is_ascii_only)[1:-1] for is_ascii_only in (True, False)]
    data = secret.encode(errors="replace")
    in_url = [
        "".join(
            chr(byte) if byte < 128 and (chr(byte).isalnum() or chr(byte) in safe) else f"%{byte:02X}" for byte in data
        )
        for safe in _URL_SAFE_CHARACTERS
    ]
    alternatives = [encoding.replace("/", "\\/") for encoding in in_json] + [
        encoding.replace("%20", "+") for encoding in in_url
    ]
    return {secret, *in_json, *in_url, *alternatives}


def _find_all(text: str, substring: str) -> Iterator[int]:
    index = text.find(substring)
    while index >= 0:
        yield index
        index = text.find(substring, index + 1)


def _is_in_scope(text: str, start: int, end: int, scope: Scope, label: str | None) -> bool:
    if scope is Scope.ANYWHERE:
        return True
    preceding = text[max(0, start - 3) : start].lower()
    if _JOINED_AFTER.match(text, end) or (_JOINED_BEFORE.search(preceding) and not _ESCAPE_BEFORE.search(preceding)):
        return False
    if scope is Scope.TOKEN:
        return True
    if label is None or text.startswith("@", end):
        return False
    before = text[max(0, start - _CONTEXT_LENGTH) : start].lower()
    if end == len(text) and end - start >= 4 and _LOG_PREFIX.fullmatch(before):
        return True
    return is_secret_label(label) if end - start == len(text) else bool(_LABEL_BEFORE.search(before))
