"""The command that loads changed source code into a running Flutter or Dart app."""

from typing import TYPE_CHECKING, Annotated

from ...errors import Refused
from ..command import command
from ..reply import CommandReply, build_action_reply

if TYPE_CHECKING:
    from ..context import CommandContext


@command("hot_reload")
async def hot_reload(
    context: "CommandContext", restart: Annotated[bool, "Also reset its state"] = False
) -> CommandReply:
    """Apply source changes to a Flutter or Dart app."""
    from ...driver.features.hot_reload import build_reload_error
    from ...launchers.flutter_project import FlutterRun
    from ...protocol.methods.hot_reload import RELOAD_FAILED

    app = await context.get_app()
    address = app.handle.discovered_app.address
    flutter_runs = (child for child in context.launcher.children if isinstance(child, FlutterRun))
    run = next((child for child in flutter_runs if child.address == address), None)
    log_offset = run.log_path.stat().st_size if run else 0
    try:
        return build_action_reply(await app.hot_reload(restart=restart))
    except Refused as error:
        # `flutter run` prints the compiler's message, but does not include it in its response.
        if run and error.code == RELOAD_FAILED and (compiler_lines := run.read_error_output(log_offset)):
            compiler_output = app.handle.redactor.redact_text("\n".join(compiler_lines))
            raise build_reload_error(compiler_output) from None
        raise
