"""Measures durations, and prints tables as Markdown."""

import statistics
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence

Work = Callable[[], Awaitable[object]]


async def measure_median_ms(work: Work, setup: Work | None = None, *, rounds: int = 200, seconds: float = 1) -> float:
    """Time `work` up to `rounds` times after one warm-up. Stop after `seconds`, but time it at least three times."""
    times: list[float] = []
    end = time.perf_counter() + seconds
    while len(times) <= 3 or (len(times) <= rounds and time.perf_counter() < end):
        if setup:
            await setup()
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:]) * 1000


async def measure_interleaved(*operations: Work, rounds: int) -> list[float]:
    """Return the median of each in ms. They alternate, so that variation in machine load affects all equally."""
    times: list[list[float]] = [[] for _ in operations]
    for _ in range(rounds + 1):
        for work, samples in zip(operations, times, strict=True):
            start = time.perf_counter()
            await work()
            samples.append(time.perf_counter() - start)
    return [statistics.median(samples[1:]) * 1000 for samples in times]


def build_process_runner(*command: str, cwd: str | None = None, fails: bool = False) -> Work:
    async def run_process() -> None:
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=cwd, check=False)
        if done.returncode != int(fails):
            raise RuntimeError(f"{command} printed: {done.stderr[:500]!r}")

    return run_process


def format_ms(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(headers), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    print(f"\n## {title}\n")
    for row in cells:
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)
