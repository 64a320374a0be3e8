"""Writes a trace file, and keeps all of it redacted as more secrets become known."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from ..driver.host_redactor import HostRedactor
from ..formatting.outline import OutlineFormatter
from .trace_file import TraceEntry, TraceHeader, encode_record, read_trace


class TraceWriter:
    """The file is complete and redacted after each entry, because the process can be killed at any time."""

    def __init__(self, path: Path, header: TraceHeader, redactor: HostRedactor) -> None:
        self.path = path
        self._header = header
        self._redactor = redactor
        self._redacted_version = redactor.version
        self._entry_count = 0
        #: By index, the entries that were redacted while a password was being typed, as they were before that.
        self._original_entries: dict[int, TraceEntry] = {}

    def create_file(self) -> None:
        """Create `path`, or if it exists, the first unused name such as `run-2.jsonl`, which then becomes `path`."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            candidate = self.path if number == 1 else self.path.with_stem(f"{self.path.stem}-{number}")
            with suppress(FileExistsError):
                candidate.touch(exist_ok=False)
                break
        self.path = candidate
        self._ensure_header()

    def append_entry(self, entry: TraceEntry, formatter: OutlineFormatter, *, is_typing: bool) -> None:
        """Redact and append `entry`. If the secrets have changed, redact the earlier entries again.

        Args:
            entry: The entry, not yet redacted.
            formatter: Formats the outline lines of redacted elements.
            is_typing: The step pressed a key, so the newest secret may be only a prefix of a password. Replacing that
                prefix for good would leave the rest of the password readable, so the original entries are kept.
        """
        self._ensure_header()
        if self._redacted_version == self._redactor.version:
            with self.path.open("ab") as file:
                file.writelines(self._encode_entries([entry], formatter, is_typing=is_typing))
        else:
            self._rewrite_file(entry, formatter, is_typing=is_typing)
        if not is_typing:
            self._original_entries.clear()

    def _rewrite_file(self, new_entry: TraceEntry, formatter: OutlineFormatter, *, is_typing: bool) -> None:
        """A password may have been passed to a tool, or shown, before it was typed and so became known."""
        self._redacted_version, self._entry_count = self._redactor.version, 0
        with TemporaryDirectory(dir=self.path.parent, prefix=f".{self.path.name}.") as directory:
            temporary_path = Path(directory, self.path.name)
            with read_trace(self.path) as (_, entries), temporary_path.open("wb") as file:
                file.write(self._encode_header())
                file.writelines(self._encode_entries(chain(entries, [new_entry]), formatter, is_typing=is_typing))
            shutil.copymode(self.path, temporary_path)
            temporary_path.replace(self.path)

    def _ensure_header(self) -> None:
        """Write the header if the file is new, or was deleted or emptied during the run."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            if file.tell() == 0:
                self._entry_count, self._original_entries = 0, {}
                file.write(self._encode_header())

    def _encode_header(self) -> bytes:
        title = self._header.title
        return encode_record(self._header.model_copy(update={"title": title and self._redactor.redact_text(title)}))

    def _encode_entries(
        self, entries: Iterable[TraceEntry], formatter: OutlineFormatter, *, is_typing: bool
    ) -> Iterator[bytes]:
        for entry in entries:
            original = self._original_entries.get(self._entry_count, entry)
            redacted = self._redact_entry(original, formatter)
            if is_typing and redacted != original:
                self._original_entries[self._entry_count] = original
            self._entry_count += 1
            yield encode_record(redacted)

    def _redact_entry(self, entry: TraceEntry, formatter: OutlineFormatter) -> TraceEntry:
        redactor = self._redactor
        changes = {
            "call": redactor.redact_output(entry.call),
            "reply": redactor.redact_output(entry.reply),
            "error": entry.error and redactor.redact_output(entry.error),
            "logs": tuple(map(redactor.redact_text, entry.logs)),
            "view": entry.view and entry.view.redact_secrets(redactor, formatter),
        }
        return entry.model_copy(update=changes)
