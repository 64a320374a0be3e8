"""Drives one app: actions with retries and scrolling, queries, and assertions.

`app`, `locator` and `assertions` are the public API. They delegate to `actions/` and `features/`, which run on
`engine/`. The other packages of Mobile Bridge use `handle`.
"""
