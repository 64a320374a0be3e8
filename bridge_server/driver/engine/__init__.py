"""The engine behind `App` and `Locator`: connections, retries, scrolling and screen reads.

Only `driver` imports it. Other packages use `driver.handle`.
"""
