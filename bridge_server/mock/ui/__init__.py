"""A small UI toolkit: views, windows, touch handling, a keyboard and a UI thread. It does not depend on the bridge."""
