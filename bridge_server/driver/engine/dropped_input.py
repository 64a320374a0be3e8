"""Detects an `enter_text` whose text the app discarded."""

from ...formatting.outcome import ActionEffects
from ...protocol.elements import Element
from ...protocol.locator import find_descendants, normalize_text
from .element_tracking import index_by_ref


def find_rejecting_field(text: str, field_ref: str, effects: ActionEffects) -> Element | None:
    """Return the field if entering `text` left no trace in it, and had no effect on the rest of the screen.

    The settled screen is checked, since an app may revert an edit a frame later, or consume it and close the field.
    """
    old_field, new_field = (index_by_ref(screen.elements).get(field_ref) for screen in (effects.before, effects.after))
    if new_field and _is_text_missing(text, old_field, new_field) and not _has_effect_beyond_focus(new_field, effects):
        return new_field
    return None


def _has_effect_beyond_focus(field: Element, effects: ActionEffects) -> bool:
    """Whether the app consumed the text, as a tag input or a one-time-code input does.

    Moving the focus changes the two fields, shows the keyboard, and shrinks the viewport, which removes elements.
    """
    before, after, diff = effects.before, effects.after, effects.diff
    if before.route != after.route:
        return True
    old_by_ref = index_by_ref(before.elements)
    old_focus_refs = {element.ref for element in before.elements if element.focused}
    keyboards = [element for element in after.elements if element.role == "keyboard"]
    keyboard_refs = {element.ref for element in (*keyboards, *find_descendants(after.elements, keyboards))}
    ignored_refs = {field.ref, *old_focus_refs, *keyboard_refs}
    for element in (*diff.added, *diff.changed):
        old = old_by_ref.get(element.ref)
        if element.ref not in ignored_refs and not (old and old.can_scroll != element.can_scroll):
            return True
    was_editing = field.ref in old_focus_refs and keyboard_refs <= old_by_ref.keys()
    return was_editing and bool(diff.removed)


def _is_text_missing(text: str, before: Element | None, after: Element) -> bool:
    """Whether the field, `before` and `after` `text` was entered, shows no trace of `text`.

    An unchanged value is accepted when `text` could have been truncated or reformatted into it.
    """
    if not text:
        return False
    if after.secure:
        return not after.filled
    if not after.value:
        return True
    if not before or before.value != after.value:
        return False
    entered, kept = (_get_alphanumerics(content) for content in (text, after.value))
    if not entered or not kept:
        return text != after.value
    return not (_is_subsequence(kept, entered) or _is_subsequence(entered, kept))


def _get_alphanumerics(text: str) -> str:
    return "".join(filter(str.isalnum, normalize_text(text)))


def _is_subsequence(part: str, whole: str) -> bool:
    characters = iter(whole)
    return all(character in characters for character in part)
