PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test bench soak autobahn

demo: .venv/runs
	@$(BIN)/mobile-bridge demo

# SUITES picks some of: lint android ios python
test: .venv/tests
	@scripts/test $(SUITES)

bench: .venv/tests
	@$(BIN)/python -m compileall -q bridge_server
	@$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/tests
	MOBILE_BRIDGE_SOAK=1 $(BIN)/pytest --timeout 7200 tests/faults tests/formatting/test_diff.py tests/codegen/test_exported_runs.py tests/codegen/test_random_sessions.py $(ARGS)

autobahn:
	scripts/autobahn android_sdk/echo-server
	scripts/autobahn ios_sdk/echo-server

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11+ is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/runs
