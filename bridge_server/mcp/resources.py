"""Exposes the replies of read-only commands as MCP resources."""

from contextlib import suppress
from urllib.parse import unquote

import mcp_types as types
from mcp import MCPError

from ..errors import BridgeError
from ..protocol.locator import normalize_text
from ..quoting import quote_string
from .clients import RequestContext

_URI_PREFIX = "mobile-bridge://"
_ELEMENT_URI_PREFIX = f"{_URI_PREFIX}element/"
#: The command and the description of each resource, by name.
_RESOURCES = {
    "apps": ("list_apps", "The running apps"),
    "outline": ("inspect", "The current screen, one element per line"),
    "logs": ("get_logs", "The newest lines of the app's log"),
}
_MAX_COMPLETION_COUNT = 100


async def list_resources(_context: RequestContext, _params: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(
        resources=[
            types.Resource(uri=_URI_PREFIX + name, name=name, description=description, mime_type="text/plain")
            for name, (_, description) in _RESOURCES.items()
        ]
    )


async def list_templates(_context: RequestContext, _params: object) -> types.ListResourceTemplatesResult:
    template = types.ResourceTemplate(
        uri_template=_ELEMENT_URI_PREFIX + "{target}",
        name="element",
        description="One element's properties, by ref, key, text or label",
        mime_type="text/plain",
    )
    return types.ListResourceTemplatesResult(resource_templates=[template])


async def read_resource(context: RequestContext, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
    uri = params.uri
    if uri.startswith(_ELEMENT_URI_PREFIX):
        target = unquote(uri.removeprefix(_ELEMENT_URI_PREFIX))
        command_name, arguments = "find_element", {"target": target, "timeout": 0}
    elif uri.startswith(_URI_PREFIX) and (resource := _RESOURCES.get(uri.removeprefix(_URI_PREFIX))):
        command_name, arguments = resource[0], {}
    else:
        raise MCPError(types.INVALID_PARAMS, f"there is no resource {quote_string(uri)}", {"uri": uri})
    try:
        async with context.lifespan_context.acquire_client(context) as client:
            reply = await client.command_context.run_command(command_name, arguments)
    except BridgeError as error:
        raise MCPError(types.INVALID_PARAMS, str(error), {"uri": uri}) from None
    return types.ReadResourceResult(
        contents=[types.TextResourceContents(uri=uri, text=reply.text, mime_type="text/plain")]
    )


async def complete_argument(context: RequestContext, params: types.CompleteRequestParams) -> types.CompleteResult:
    """Complete the element template's `target` with the keys on the screen."""
    keys: list[str] = []
    if params.argument.name == "target":
        with suppress(BridgeError):  # Without an app there are no completions.
            async with context.lifespan_context.acquire_client(context) as client:
                screen = await (await client.command_context.get_app()).inspect()
            prefix = normalize_text(params.argument.value)
            screen_keys = {element.key for element in screen.elements if element.key}
            keys = sorted(key for key in screen_keys if normalize_text(key).startswith(prefix))
    return types.CompleteResult(completion=types.Completion(values=keys[:_MAX_COMPLETION_COUNT], total=len(keys)))
