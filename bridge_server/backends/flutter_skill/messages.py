"""Models that accept the responses of all of flutter-skill's SDKs."""

from pydantic import AliasChoices, ConfigDict, Field

from ...protocol.elements import Bounds, Model
from .dialects import ROLES_BY_TYPE, Dialect


class SdkBounds(Model):
    x: float = 0
    y: float = 0
    width: float = Field(0, validation_alias=AliasChoices("width", "w"))
    height: float = Field(0, validation_alias=AliasChoices("height", "h"))


class SdkElement(Model):
    """An element of `inspect`, `inspect_interactive` or `find_element`. Each SDK sets only some of the fields."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    ref: str | None = None
    key: str | None = None
    id: str | None = Field(None, validation_alias=AliasChoices("id", "_swiftui_id"))
    testID: str | None = Field(None, validation_alias=AliasChoices("testID", "_testID"))  # noqa: N815
    tag: str | None = None
    type: str | None = None
    text: str | None = None
    label: str | None = Field(None, validation_alias=AliasChoices("label", "content_description", "accessibilityLabel"))
    hint: str | None = Field(None, validation_alias=AliasChoices("hint", "placeholder"))
    value: bool | float | str | None = None
    bounds: SdkBounds | None = None
    actions: tuple[str, ...] | None = None
    visible: bool | None = None
    enabled: bool | None = None
    clickable: bool | None = Field(None, validation_alias=AliasChoices("clickable", "interactive"))

    @property
    def rounded_bounds(self) -> Bounds:
        bounds = self.bounds or SdkBounds()
        return Bounds(x=round(bounds.x), y=round(bounds.y), width=round(bounds.width), height=round(bounds.height))

    def get_key(self, dialect: Dialect) -> str | None:
        return next(filter(None, (getattr(self, name) for name in dialect.key_fields)), None)

    def get_role(self, dialect: Dialect) -> str | None:
        return ROLES_BY_TYPE.get((getattr(self, dialect.type_field) or "").lower())


class SdkInspectResult(Model):
    elements: tuple[SdkElement, ...]
    summary: str | None = None
