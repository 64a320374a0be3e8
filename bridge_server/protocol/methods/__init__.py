"""The protocol's methods, one module per group. `protocol/methods.md` specifies each parameter and result."""

from . import gestures, handshake, input, logs, navigation, queries, scrolling, tools, waits

METHOD_GROUPS = (
    handshake.GROUP,
    queries.GROUP,
    waits.GROUP,
    gestures.GROUP,
    scrolling.GROUP,
    input.GROUP,
    navigation.GROUP,
    logs.GROUP,
    tools.GROUP,
)

METHODS = {method.name: method for group in METHOD_GROUPS for method in group.methods}
NOTIFICATIONS = {notification.name: notification for group in METHOD_GROUPS for notification in group.notifications}
