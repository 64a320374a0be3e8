"""The commands. Each is one typed function, whose signature and docstring define its schema and its help text.

Importing the command table loads neither aiohttp nor pydantic, which keeps `--help` fast.
"""

from .builtin import actions, apps, batch, export, hot_reload, queries
from .command import Command, collect_commands

#: To add a command group, list its module here. The order is that of `tools/list` and of `--help`.
COMMANDS: dict[str, Command] = collect_commands(apps, queries, actions, hot_reload, batch, export)
