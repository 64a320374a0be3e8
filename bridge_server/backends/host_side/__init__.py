"""Implements the protocol in the host, for apps that can only list their elements and receive input.

Each kind of app provides a `Source` and an `Input`. `HostSideBackend` adds refs, locating, actionability checks and
waiting.
"""
