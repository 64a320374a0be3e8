"""The parameters by which a request selects an element."""

import re
from typing import Annotated

from pydantic import AliasChoices, Field

from .elements import Model

REF_PATTERN = re.compile(r"@[a-z]{2}[0-9]+")


class Selector(Model):
    """The parameters that select an element. An empty string is treated as absent."""

    ref: str | None = None
    target: str | None = None
    key: str | None = Field(None, validation_alias=AliasChoices("key", "testID"))
    text: str | None = None
    label: str | None = Field(None, validation_alias=AliasChoices("label", "accessibilityLabel"))
    role: str | None = None
    within: "str | Selector | None" = None
    index: Annotated[int, Field(ge=0)] | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.ref or self.target or self.key or self.text or self.label or self.role)

    @property
    def named_ref(self) -> str | None:
        """The ref in `ref`, or else in `target`, if there is one."""
        if self.ref:
            return self.ref
        return self.target if self.target and REF_PATTERN.fullmatch(self.target) else None

    @property
    def scope(self) -> "Selector | None":
        """`within`, as a selector."""
        scope = Selector(target=self.within) if isinstance(self.within, str) else self.within
        return None if scope is None or scope.is_empty else scope
