"""Commands that read the app's state without changing it."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Literal, Unpack

from ...errors import BadRequest, Refused
from ...quoting import escape_line, format_identifier
from ..command import command
from ..parameters import SelectorArguments, Timeout
from ..reply import CommandReply

if TYPE_CHECKING:
    from ...driver.locator import Locator
    from ..context import CommandContext

State = Literal["visible", "hidden", "gone", "enabled", "disabled", "checked", "unchecked", "selected"]

_MAX_LOG_LINE_LENGTH = 2000


@command("inspect", is_read_only=True)
async def inspect_screen(
    context: "CommandContext",
    within: str | None = None,
    offset: Annotated[int, "Elements to skip"] = 0,
    stack: Annotated[bool, "Add the navigation stack"] = False,
) -> CommandReply:
    """Outline the screen, one element per line: @ref role "name" #key = "value" states."""
    app = await context.get_app()
    screen, text = await app.handle.read_outline(app.locator(within).selector if within else None, offset)
    data = {name: getattr(screen, name) for name in ("route", "width", "height", "elements")}
    if stack:
        data["stack"] = routes = await app.navigation_stack()
        text += f"\nstack: {' > '.join(map(app.handle.formatter.format_route, routes))}"
    return CommandReply(text, data)


@command("find_element", positional=("target",), is_read_only=True)
async def find_element(
    context: "CommandContext", timeout: Timeout = None, **selector: Unpack[SelectorArguments]
) -> CommandReply:
    """Get all of one element's properties, including its bounds."""
    app = await context.get_app()
    locator = app.locator(**selector)
    element = await locator.find(timeout=timeout)
    bounds, actions = element.bounds, ",".join(map(format_identifier, element.actions)) or "none"
    details = f"x={bounds.x} y={bounds.y} width={bounds.width} height={bounds.height} actions={actions}"
    return CommandReply(
        f"{app.handle.formatter.format_line(element)} {details}{await _format_ignored_names(locator)}", element
    )


@command("get_text", positional=("target",), is_read_only=True)
async def get_text(
    context: "CommandContext", timeout: Timeout = None, **selector: Unpack[SelectorArguments]
) -> CommandReply:
    """Read an element's whole text, or a field's content."""
    from ...formatting.outline import MAX_REPLY_LENGTH

    app = await context.get_app()
    locator = app.locator(**selector)
    text = await locator.get_text(timeout=timeout)
    return CommandReply(
        app.handle.formatter.quote_text(text, MAX_REPLY_LENGTH) + await _format_ignored_names(locator), text
    )


@command("wait_for_element", positional=("target",), is_read_only=True)
async def wait_for_element(
    context: "CommandContext",
    state: State = "visible",
    equals: Annotated[str | None, "Its whole text or value"] = None,
    contains: str | None = None,
    timeout: Timeout = None,
    **selector: Unpack[SelectorArguments],
) -> CommandReply:
    """Assert: wait until an element is in a state, and fail if it never is."""
    from ...driver.assertions import expect
    from ...formatting.refusal import find_similar_elements

    if state in ("gone", "hidden") and (equals or contains):
        raise BadRequest(
            f"state={state} cannot be combined with equals or contains", hint="Select the element by text."
        )
    app = await context.get_app()
    locator = app.locator(**selector)
    formatter = app.handle.formatter
    assertions = expect(locator)
    # The content is checked first, so that the failed step of a wait for a missing element has the expected text.
    if equals is not None and state not in ("gone", "hidden"):
        await assertions.to_have_text(equals, timeout=timeout)
    if contains:
        await assertions.to_contain_text(contains, timeout=timeout)
    element = await getattr(assertions, f"to_be_{state}")(timeout=timeout)
    lines = [f"{state}: {formatter.format_line(element) if element else formatter.format_selector(locator.selector)}"]
    if state in ("gone", "hidden") and not element and not locator.selector.named_ref:
        with suppress(Refused):
            similar_elements = find_similar_elements(locator.selector, (await app.inspect()).elements)
            lines += [f"similar, still present: {formatter.format_line(similar)}" for similar in similar_elements]
    return CommandReply("\n".join(lines), element)


@command("screenshot", is_read_only=True, can_return_image=True)
async def take_screenshot(context: "CommandContext", scale: Annotated[float, "Pixels per point"] = 1) -> CommandReply:
    """Take a screenshot. inspect is cheaper."""
    image = await (await context.get_app()).screenshot(scale=scale)
    data = {"format": image.format, "width": image.width, "height": image.height, "scale": image.scale}
    return CommandReply(f"{image.width}x{image.height}, {image.scale:g} px per point", data, image)


@command("get_logs", is_read_only=True)
async def get_logs(
    context: "CommandContext", limit: int = 50, errors: Annotated[bool, "Only errors, with their stacks"] = False
) -> CommandReply:
    """Read the newest lines of the app's log."""
    from ...formatting.outcome import format_app_error
    from ...formatting.outline import MAX_REPLY_LENGTH, limit_lines

    if limit < 1:
        raise BadRequest(f"limit must be at least 1, got {limit}")
    app = await context.get_app()
    data: object
    if errors:
        data = app_errors = await app.errors(limit=limit)
        entries = [format_app_error(error) for error in app_errors]
    else:
        data = lines = await app.logs(limit=limit)
        entries = [escape_line(_truncate_log_line(line)) for line in lines]
    newest_entries = limit_lines((entry[: MAX_REPLY_LENGTH - 1] for entry in reversed(entries)), MAX_REPLY_LENGTH)
    omitted_count = len(entries) - len(newest_entries)
    header = [f"… {omitted_count} older entries omitted"] if omitted_count else []
    text = "\n".join([*header, *reversed(newest_entries)]) or f"no {'errors' if errors else 'log lines'}"
    return CommandReply(text, data)


def _truncate_log_line(line: str) -> str:
    return line if len(line) <= _MAX_LOG_LINE_LENGTH else f"{line[:_MAX_LOG_LINE_LENGTH]}…"


async def _format_ignored_names(locator: "Locator") -> str:
    return "".join(f"\n{line}" for line in await locator.handle.describe_ignored_names(locator.selector))
