"""Reads trace files in tests."""

from bridge_server.tracing.trace_file import read_trace


def read_steps(path):
    with read_trace(path) as (_, entries):
        return list(entries)
