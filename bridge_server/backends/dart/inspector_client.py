"""Calls the service extensions of Flutter's widget inspector, which every debug build has."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from ...errors import BridgeError
from .messages import Isolate
from .vm_client import INSPECTOR_PREFIX, VmServiceClient


@dataclass
class InspectorClient:
    vm: VmServiceClient
    isolate: Isolate

    async def call_extension(self, name: str, **params: object) -> Any:
        return (await self.vm.call_isolate(self.isolate, INSPECTOR_PREFIX + name, **params)).get("result")

    @asynccontextmanager
    async def open_object_group(self) -> AsyncIterator[str]:
        """Yield a new group name. The inspector retains every object that it returns until its group is disposed."""
        group_name = f"mobile-bridge-{uuid4()}"
        yield group_name
        with suppress(BridgeError):
            await self.call_extension("disposeGroup", objectGroup=group_name)
