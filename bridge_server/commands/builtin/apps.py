"""Commands that list, select and launch apps."""

from typing import TYPE_CHECKING, Annotated

from ..command import command
from ..reply import CommandReply

if TYPE_CHECKING:
    from ..context import CommandContext


@command("list_apps", cli_alias="apps", is_read_only=True)
async def list_apps(context: "CommandContext") -> CommandReply:
    """List the running apps."""
    from ...discovery.finder import build_no_app_error, discover_apps, filter_apps, format_app_list

    discovery_result = await discover_apps(context.app_query)
    running_apps = filter_apps(discovery_result, context.app_query)
    data = [{**app.health.model_dump(exclude={"capabilities"}), "address": app.address} for app in running_apps]
    text = format_app_list(running_apps) or build_no_app_error(discovery_result, context.app_query).description
    return CommandReply(text, data)


@command("connect", is_stateful=True)
async def connect_to_app(
    context: "CommandContext",
    app: Annotated[str | None, "URL, port, name, app id or device"] = None,
    token: str | None = None,
) -> CommandReply:
    """Select the app to drive, and show its screen. Optional when only one is running."""
    selected_app = await context.select_app(app, token)
    return CommandReply(await selected_app.outline(), selected_app.health)


@command("launch_app", positional=("app",))
async def launch_app(
    context: "CommandContext",
    app: Annotated[str, "An installed app's id, or an Android or Flutter project's path"],
    device: Annotated[str | None, "Name or id, if there are several"] = None,
) -> CommandReply:
    """Start or restart an app, connect to it and show its screen."""
    launched = await context.launcher.launch_app(app, device)
    selected_app = await context.select_app(launched.address, None)
    discovered_app, child = selected_app.handle.discovered_app, launched.child
    lines = [f"launched {discovered_app}", *([f"process {child.pid}, log {child.log_path}"] if child else [])]
    data = {"address": discovered_app.address, "pid": child and child.pid, "log": child and child.log_path}
    return CommandReply("\n".join([*lines, await selected_app.outline()]), data)
