# Each command does its own set-up. It needs only Python 3.11+, Node.js 20+ and make.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench lint setup browser clean

run: setup  # serves the site: make run PORT=8080
	$(BIN)/rasterlab serve $(if $(PORT),--port $(PORT))

test: setup browser  # make test ARGS="tests/core -k fade"
	$(BIN)/python -m pytest $(ARGS)

bench: setup browser  # make bench ONLY="race startup"
	$(BIN)/python -m tests.benchmarks $(ONLY)

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/eslint
	node_modules/.bin/tsc

setup: .venv/installed
	@$(BIN)/python -m tools.runtime

browser: .venv/developing
	@$(BIN)/python -m tools.browser

lint: .venv/developing

.venv/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/developing: .venv/installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

clean:
	rm -rf .venv .cache node_modules static/runtime
