"""Maps an SDK's elements to the protocol's.

Each element is merged from two responses: `inspect` has the keys, and `inspect_interactive` has the details (refs,
values and states).
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ...protocol.elements import Bounds, Element
from ..host_side.geometry import contains_bounds, contains_point, intersect_bounds
from ..host_side.input import Point
from ..host_side.secure_fields import is_secure_field
from ..host_side.source import SourceElement
from .dialects import Dialect
from .messages import SdkElement

#: The SDKs truncate the text in `inspect` to this length. In `inspect_interactive`, Electron truncates it to half.
_MAX_TEXT_LENGTH = 200
_TOGGLE_ROLES = ("switch", "checkbox", "radio")
_CONTROL_ROLES = (*_TOGGLE_ROLES, "button", "field", "slider", "select", "tab", "link")


@dataclass(frozen=True)
class SdkHandle:
    """The ways in which an SDK can address an element."""

    sdk_element: SdkElement
    #: The SDK's own ref. None if the SDK would resolve it to another element.
    sdk_ref: str | None
    #: Those of the element's `key`, `label` and `text` that no other element has.
    unique_names: dict[str, str]
    #: The center of the part that is on screen.
    touch_point: Point


def map_elements(
    sdk_elements: Sequence[SdkElement], details: Sequence[SdkElement], screen: Bounds | None, dialect: Dialect
) -> list[SourceElement[SdkHandle]]:
    """Merge the elements of `inspect` with the `details` of `inspect_interactive`. `screen` is None if unknown."""
    pairs = _pair_with_details(sdk_elements, details, dialect)
    elements = _infer_parents([_build_element(str(index), *pair, screen, dialect) for index, pair in enumerate(pairs)])
    all_names = [
        {"key": sdk_element.get_key(dialect), "label": sdk_element.label, "text": sdk_element.text}
        for sdk_element, _ in pairs
    ]
    name_counts = Counter(item for names in all_names for item in names.items())
    elements_by_ref = {element.ref: element for element in elements}
    controls_with_parent = [(element, element.parent) for element in elements if element.actions and element.parent]
    control_parent_refs = {parent_ref for _, parent_ref in controls_with_parent}
    refs_with_control_at_center = {
        parent_ref
        for control, parent_ref in controls_with_parent
        if contains_point(control.bounds, *elements_by_ref[parent_ref].bounds.center)
    }
    entries = []
    for element, names, (sdk_element, detail) in zip(elements, all_names, pairs, strict=True):
        if _is_caption(element, elements_by_ref.get(element.parent or "")):
            continue
        if dialect.is_dom and sdk_element.type == "text" and element.ref in control_parent_refs:
            element = element.model_copy(update={"role": "group", "text": None})
        is_ref_unsafe = dialect.resolves_refs_by_point and element.ref in refs_with_control_at_center
        handle = SdkHandle(
            sdk_element,
            sdk_ref=None if is_ref_unsafe else detail.ref,
            unique_names={field: name for field, name in names.items() if name and name_counts[field, name] == 1},
            touch_point=(intersect_bounds(element.bounds, screen) if screen else element.bounds).center,
        )
        entries.append(SourceElement(element, handle))
    return entries


def insert_element(sdk_elements: list[SdkElement], new: SdkElement) -> list[SdkElement]:
    """Return `sdk_elements` with `new` directly after its innermost container, unless it is already listed."""
    if any((other.bounds, other.text, other.label) == (new.bounds, new.text, new.label) for other in sdk_elements):
        return sdk_elements
    container_indexes = [
        index for index, other in enumerate(sdk_elements) if contains_bounds(other.rounded_bounds, new.rounded_bounds)
    ]
    position = container_indexes[-1] + 1 if container_indexes else len(sdk_elements)
    return [*sdk_elements[:position], new, *sdk_elements[position:]]


def _is_caption(element: Element, parent: Element | None) -> bool:
    """Return whether `element` only repeats the text of the control that contains it."""
    return bool(
        element.role == "text" and not element.key and parent and parent.actions and parent.text == element.text
    )


def _pair_with_details(
    sdk_elements: Sequence[SdkElement], details: Sequence[SdkElement], dialect: Dialect
) -> list[tuple[SdkElement, SdkElement]]:
    """Pair by key, or by bounds and text. Bounds alone are not enough: the two lists are read at different times."""
    unpaired_details = defaultdict[Hashable, list[SdkElement]](list)
    for detail in details:
        signature = detail.get_key(dialect) or _build_signature(detail, has_value=detail.value is not None)
        unpaired_details[signature].append(detail)
    pairs = []
    for sdk_element in sdk_elements:
        signatures = [sdk_element.get_key(dialect), _build_signature(sdk_element, has_value=False)]
        if sdk_element.get_role(dialect) != "text":
            signatures.append(_build_signature(sdk_element, has_value=True))
        candidates = next(filter(None, map(unpaired_details.get, signatures)), None)
        pairs.append((sdk_element, candidates.pop(0) if candidates else SdkElement()))
    if dialect.omits_duplicate_keys:
        keyed_elements = {
            (keyed.type, keyed.text, keyed.label): keyed for keyed in sdk_elements if keyed.get_key(dialect)
        }
        for detail in (detail for remaining in unpaired_details.values() for detail in remaining):
            if original := keyed_elements.get((detail.type, detail.text, detail.label)):
                pairs.append((original.model_copy(update={"bounds": detail.bounds}), detail))
    return pairs


def _build_signature(sdk_element: SdkElement, *, has_value: bool) -> Hashable:
    return sdk_element.bounds, None if has_value else (sdk_element.text or "").strip()[: _MAX_TEXT_LENGTH // 2]


def _build_element(
    ref: str, sdk_element: SdkElement, detail: SdkElement, screen: Bounds | None, dialect: Dialect
) -> Element:
    role = sdk_element.get_role(dialect)
    if "enter_text" in (detail.actions or ()):
        role = "field"
    elif not role:
        role = "button" if sdk_element.clickable else "group"
    text, value = sdk_element.text, detail.value if detail.value is not None else sdk_element.value
    if role == "field":
        text, value = None, text if value is None else value
    elif dialect.is_dom and sdk_element.tag in ("input", "select") and role != "button":
        text = None
    elif text and len(text) == _MAX_TEXT_LENGTH:
        text += "…"
    names = (
        name for part in (sdk_element, detail) for name in (part.type, part.get_key(dialect), part.label, part.hint)
    )
    is_secure = role == "field" and is_secure_field(*names, value=value)
    checked = value if isinstance(value, bool) and role in _TOGGLE_ROLES else None
    support_by_action = {
        "tap": role in _CONTROL_ROLES or sdk_element.clickable,
        "enter_text": role == "field",
        "set_value": checked is not None,
        "scroll": role == "list",
    }
    bounds, label = sdk_element.rounded_bounds, sdk_element.label or detail.label
    return Element(
        ref=ref,
        role=role,
        bounds=bounds,
        key=sdk_element.get_key(dialect),
        text=text or None,
        label=label if label and label != text else None,
        value=None if is_secure or isinstance(value, bool) else f"{value:.15g}" if isinstance(value, float) else value,
        actions=tuple(action for action, is_supported in support_by_action.items() if is_supported),
        enabled=sdk_element.enabled is not False and (detail.enabled is not False or role == "text"),
        visible=sdk_element.visible is not False and not _is_off_screen(bounds, screen),
        checked=checked,
        secure=is_secure,
        filled=is_secure and bool(value),
    )


def _is_off_screen(bounds: Bounds, screen: Bounds | None) -> bool:
    if bounds.width > 0 and min(bounds.x + bounds.width, bounds.y + bounds.height) <= 0:
        return True
    return screen is not None and (bounds.x >= screen.width or bounds.y >= screen.height)


def _infer_parents(elements: Sequence[Element]) -> list[Element]:
    """Set each parent to the nearest earlier element whose bounds contain the child's. The SDKs report no parents."""
    nested_elements, ancestors = [], list[Element]()
    for element in elements:
        bounds = element.bounds
        while bounds.area and ancestors and not contains_bounds(ancestors[-1].bounds, bounds):
            ancestors.pop()
        has_parent = ancestors and bounds.area
        nested_elements.append(element.model_copy(update={"parent": ancestors[-1].ref}) if has_parent else element)
        if bounds.area and (not ancestors or ancestors[-1].bounds != bounds):
            ancestors.append(element)
    return nested_elements
