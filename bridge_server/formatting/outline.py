"""Formats elements, selectors and screens as short lines of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ..protocol.elements import Element
from ..protocol.methods.queries import ScreenSnapshot
from ..protocol.redaction import SecretRedactor
from ..protocol.selector import Selector
from ..quoting import escape_line, format_identifier, quote_string
from .call_names import CallNames

#: The characters in one reply: about 600 elements, and well inside every MCP client's limit.
MAX_REPLY_LENGTH = 20_000
MAX_INDENT_WIDTH = 8
MODAL_ROLES = ("dialog", "menu")
_MAX_PREVIEW_LENGTH = 1500
_MAX_APP_NAME_LENGTH = 100


class OutlineFormatter:
    """Formats the elements of one app. Their text is redacted, and then truncated and quoted.

    Args:
        redactor: Holds the app's secrets.
        get_app_name: Returns the name for an outline's header. It can change with a restart.
        is_ref_usable: Whether a later request can name the ref. Any other ref is omitted.
        call_names: The names that hints use for calls.
    """

    def __init__(
        self,
        redactor: SecretRedactor,
        get_app_name: Callable[[], str],
        is_ref_usable: Callable[[str], bool],
        call_names: CallNames,
    ) -> None:
        self.call_names = call_names
        self._redactor = redactor
        self._get_app_name = get_app_name
        self._is_ref_usable = is_ref_usable
        #: The last outline's elements and their lines, by ref. It is valid for one version of the redactor.
        self._line_cache: dict[str, tuple[Element, str]] = {}
        self._redactor_version = 0

    def quote_text(self, text: str, limit: int = 200) -> str:
        """Return `text` redacted, truncated to `limit` characters, and quoted."""
        return quote_string(self._redactor.redact_text(text), limit)

    def format_route(self, route: str) -> str:
        return format_identifier(self._redactor.redact_text(route))

    def format_name(self, element: Element) -> str:
        """Format the ref, the role and the name: `@kq4 button "Log In"`."""
        name = element.name
        suffix = f" {self.quote_text(name)}" if name else f" #{format_identifier(element.key)}" if element.key else ""
        ref = f"{format_identifier(element.ref)} " if self._is_ref_usable(element.ref) else ""
        return f"{ref}{format_identifier(element.role)}{suffix}"

    def format_line(self, element: Element) -> str:
        """Format the element's line in an outline: `@kq4 button "Log In" #login_button disabled`."""
        line = self.format_name(element)
        if element.text and element.label:
            line += f" label={self.quote_text(element.label)}"
        if element.key and element.name:
            line += f" #{format_identifier(element.key)}"
        if element.value:
            line += f" = {self.quote_text(element.value)}"
        if element.min is not None and element.max is not None:
            line += f" {element.min:g}..{element.max:g}"
        line += _format_states(element)
        if element.error:
            line += f" error={self.quote_text(element.error)}"
        if element.opaque:
            line += f" in {format_identifier(element.opaque.toolkit)}: {quote_string(element.opaque.remedy)}"
        return line

    def format_lines(self, elements: Iterable[Element]) -> Iterator[str]:
        """Yield the indented line of each element."""
        return (indent + self.format_line(element) for indent, element in indent_elements(elements))

    def format_outline(self, screen: ScreenSnapshot, elements: Sequence[Element], offset: int = 0) -> str:
        """Format the header of `screen`, and as many of `elements` from index `offset` on as fit in one reply."""
        lines = limit_lines(self._format_cached_lines(elements[offset:]), MAX_REPLY_LENGTH)
        if (next_offset := offset + len(lines)) < len(elements):
            remaining_count = len(elements) - next_offset
            lines.append(f"… {remaining_count} more: inspect with offset={next_offset}, or within a container")
        placeholder = f"(the offset is past all {len(elements)} elements)" if elements else "(no elements)"
        return "\n".join([self._format_header(screen), *(lines or [placeholder])])

    def format_preview(self, screen: ScreenSnapshot) -> str:
        """Format the start of the outline of `screen`, for an error message."""
        elements = filter_uncovered_elements(screen.elements)
        lines = limit_lines(self.format_lines(elements), _MAX_PREVIEW_LENGTH)
        if omitted_count := len(elements) - len(lines):
            lines.append(f"… {omitted_count} more: {self.call_names.read_outline} shows them")
        return "\n".join([self._format_header(screen), *(lines or ["(no elements)"])])

    def format_selector(self, selector: Selector) -> str:
        """Format the names and qualifiers of `selector`: `"Delete" within "Item 3"`."""
        quoted_fields = {"text": selector.text, "label": selector.label, "role": selector.role}
        ref = selector.named_ref
        parts = [format_identifier(ref)] if ref else []
        if selector.target and selector.target != ref:
            parts.append(self.quote_text(selector.target))
        parts += [f"key={quote_string(selector.key)}"] if selector.key else []
        parts += [f"{name}={self.quote_text(value)}" for name, value in quoted_fields.items() if value]
        if scope := selector.scope:
            parts.append(f"within {self.format_selector(scope)}")
        if selector.index is not None:
            parts.append(f"index={selector.index}")
        return " ".join(parts)

    def _format_header(self, screen: ScreenSnapshot) -> str:
        parts = (
            escape_line(self._get_app_name()[:_MAX_APP_NAME_LENGTH]),
            self.format_route(screen.route) if screen.route else "",
            f"{screen.width}x{screen.height}" if screen.width else "",
            "" if screen.active else "inactive",
        )
        return " · ".join(filter(None, parts))

    def _format_cached_lines(self, elements: Iterable[Element]) -> Iterator[str]:
        """Like `format_lines`. An unchanged element is the same object as in the last outline, and reuses its line."""
        previous_cache = self._line_cache if self._redactor_version == self._redactor.version else {}
        self._line_cache, self._redactor_version = {}, self._redactor.version
        for indent, element in indent_elements(elements):
            entry = previous_cache.get(element.ref)
            if not entry or entry[0] is not element:
                entry = element, self.format_line(element)
            self._line_cache[element.ref] = entry
            yield indent + entry[1]


def indent_elements(elements: Iterable[Element]) -> Iterator[tuple[str, Element]]:
    """Yield each element with its indentation, which is one space more than its parent's."""
    indents: dict[str | None, str] = {}
    for element in elements:
        indent = indents.get(element.parent, "")
        indents[element.ref] = indent if len(indent) == MAX_INDENT_WIDTH else indent + " "
        yield indent, element


def limit_lines(lines: Iterable[str], max_length: int) -> list[str]:
    """Return the first lines that fit in `max_length` characters. The rest of `lines` is not consumed."""
    kept_lines = []
    for line in lines:
        max_length -= len(line) + 1
        if max_length < 0:
            break
        kept_lines.append(line)
    return kept_lines


def filter_uncovered_elements(elements: Sequence[Element]) -> Sequence[Element]:
    """Return the elements that no dialog or menu covers. Without a dialog or a menu, that is `elements` itself."""
    if not any(element.role in MODAL_ROLES for element in elements):
        return elements
    return [element for element in elements if not element.covered]


def _format_states(element: Element) -> str:
    return "".join(
        (
            " secure" if element.secure else "",
            " filled" if element.filled else "",
            "" if element.checked is None else " on" if element.checked else " off",
            " selected" if element.selected else "",
            " focused" if element.focused else "",
            "" if element.enabled else " disabled",
            " busy" if element.busy else "",
            " covered" if element.covered else "",
            "" if element.visible else " off-screen",
            f" more:{','.join(element.can_scroll)}" if element.can_scroll else "",
        )
    )
