"""One backend for each kind of app. Every backend presents its app through the methods of `protocol/`."""
