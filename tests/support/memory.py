"""Measures the memory that a process retains."""

import re
import subprocess
from pathlib import Path

import psutil

MIB = 2**20


def measure_retained_bytes(pid):
    """Return the live heap of a JVM, whose resident size includes uncollected garbage, or else the resident size."""
    process = psutil.Process(pid)
    if (executable := Path(process.exe())).name != "java":
        return process.memory_info().rss
    histogram = subprocess.check_output([executable.with_name("jcmd"), str(pid), "GC.class_histogram"], text=True)
    return int(re.search(r"^Total +\d+ +(\d+)", histogram, re.MULTILINE)[1])
