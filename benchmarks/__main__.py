import argparse
import asyncio
import shlex

from tests.support.reference_apps import LAUNCHERS, start_reference_process

from . import commands, host, peer, scaling

PARTS = ["host", "commands", "scaling"]


async def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--builds", nargs="+", choices=LAUNCHERS, default=LAUNCHERS, help="of the reference app")
    parser.add_argument("--peer", type=shlex.split, help="flutter-skill's MCP server. Use a private network namespace")
    options = parser.parse_args()

    if "host" in options.parts:
        await host.run_benchmark()
    for build in options.builds:
        # flutter-skill finds an app only by probing the protocol's ports.
        with start_reference_process(build, port=18118 if options.peer else 0) as (_, url):
            if "commands" in options.parts:
                await commands.run_benchmark(build, url)
            if "scaling" in options.parts:
                await scaling.run_benchmark(build, url)
            if options.peer:
                await peer.run_benchmark(build, url, options.peer)


asyncio.run(main())
