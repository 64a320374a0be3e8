"""The mock's equivalent of an SDK: the methods of `protocol/methods.md`, one module per method group."""
