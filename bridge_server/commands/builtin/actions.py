"""Commands that send input to the app. Each replies with the screen diff."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Unpack

from ...errors import BadRequest, BridgeError
from ..command import command
from ..parameters import FieldSelectorArguments, SelectorArguments, Timeout, Unit
from ..reply import CommandReply, build_action_reply

if TYPE_CHECKING:
    from ..context import CommandContext

Direction = Literal["up", "down", "left", "right"]


@command("tap", positional=("target",))
async def tap_element_or_point(
    context: "CommandContext",
    count: Annotated[int, "2 to double-tap"] = 1,
    hold: Annotated[float | None, "ms, to long-press", Unit.MILLISECONDS] = None,
    x: float | None = None,
    y: float | None = None,
    timeout: Timeout = None,
    **selector: Unpack[SelectorArguments],
) -> CommandReply:
    """Tap an element, or the point x,y. Waits until it is actionable, scrolling to it if needed."""
    app = await context.get_app()
    if x is None and y is None:
        return build_action_reply(await app.locator(**selector).tap(count=count, hold=hold, timeout=timeout))
    if x is None or y is None or any(value != "" for value in selector.values()):
        raise BadRequest("tap requires either an element, or both x and y")
    return build_action_reply(await app.tap_at(x, y, count=count, hold=hold, timeout=timeout))


@command("enter_text", positional=("target", "text"), has_secret_argument=True, defaults_to_focused_field=True)
async def enter_text(
    context: "CommandContext",
    text: Annotated[str, "What to type"],
    submit: Annotated[bool, "Then press enter"] = False,
    secret: Annotated[bool, "Redact it as a password"] = False,
    timeout: Timeout = None,
    **selector: Unpack[FieldSelectorArguments],
) -> CommandReply:
    """Replace the content of a field, or of the focused one, and read it back."""
    app = await context.get_app()
    # Models send an empty string for a parameter that they mean to omit.
    field_selector: dict[str, Any] = {name: value for name, value in selector.items() if value != ""}
    typing_outcome = await app.locator(**field_selector).enter_text(text, secret=secret, timeout=timeout)
    if not submit:
        return build_action_reply(typing_outcome)
    try:
        return build_action_reply(typing_outcome, await app.press_key("enter", timeout=timeout))
    except BridgeError as error:
        error.message = f"on pressing enter: {error.message}\nCompleted before the failure: {typing_outcome}"
        raise


@command("set_value", positional=("target", "value"), has_secret_argument=True)
async def set_value(
    context: "CommandContext",
    value: Annotated[str, "true, false, a number or a choice"],
    timeout: Timeout = None,
    **selector: Unpack[SelectorArguments],
) -> CommandReply:
    """Set a switch, checkbox, slider or select."""
    app = await context.get_app()
    return build_action_reply(await app.locator(**selector).set_value(value, timeout=timeout))


@command("press_key", positional=("key",))
async def press_key(context: "CommandContext", key: str, timeout: Timeout = None) -> CommandReply:
    """Press enter, escape (hides the keyboard), backspace, tab, an arrow such as up, or one character."""
    app = await context.get_app()
    return build_action_reply(await app.press_key(key, timeout=timeout))


@command("scroll", positional=("target", "direction"))
async def scroll_container(
    context: "CommandContext",
    direction: Annotated[Direction | None, "How the viewport moves"] = None,
    distance: float | None = None,
    until: Annotated[str | None, "A target to bring into view"] = None,
    timeout: Timeout = None,
    **selector: Unpack[SelectorArguments],
) -> CommandReply:
    """Scroll a list, or the main one. With until and no direction, it searches both ways."""
    container = (await context.get_app()).locator(**selector)
    return build_action_reply(await container.scroll(direction, distance=distance, until=until, timeout=timeout))


@command("swipe", positional=("target", "direction"))
async def swipe_or_drag(
    context: "CommandContext",
    direction: Annotated[Direction | None, "How the pointer moves"] = None,
    distance: float | None = None,
    to: Annotated[str | None, "A target to drag it to"] = None,
    timeout: Timeout = None,
    **selector: Unpack[SelectorArguments],
) -> CommandReply:
    """Swipe from an element or the centre of the screen, or drag and drop."""
    origin = (await context.get_app()).locator(**selector)
    if to:
        if direction or distance is not None:
            raise BadRequest("direction and distance cannot be combined with to")
        return build_action_reply(await origin.drag_to(to, timeout=timeout))
    return build_action_reply(await origin.swipe(direction or "up", distance=distance, timeout=timeout))


@command("go_back")
async def go_back(context: "CommandContext", timeout: Timeout = None) -> CommandReply:
    """Close the dialog or menu, or leave the screen."""
    app = await context.get_app()
    return build_action_reply(await app.go_back(timeout=timeout))


@command("open_link", positional=("url",))
async def open_link(context: "CommandContext", url: str, timeout: Timeout = None) -> CommandReply:
    """Open a deep link in the app."""
    app = await context.get_app()
    return build_action_reply(await app.open_link(url, timeout=timeout))
