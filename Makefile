PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test test-postgres test-simulations test-install test-ai test-web test-chaos chaos bench lint docs

run: .venv/installed
	@$(BIN)/likelier

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

test-postgres: .venv/installed-dev
	tools/with-postgres $(BIN)/pytest -q -n auto --dist worksteal --postgres

test-simulations: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m 'simulation and not postgres'

test-install: .venv/installed-dev
	$(BIN)/pytest -q -m install

test-ai: .venv/installed-dev
	tools/with-model $(BIN)/pytest -q -m ai

test-web: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m browser

test-chaos: .venv/installed-dev
	$(BIN)/pytest -q -m chaos

chaos: .venv/installed-dev
	$(BIN)/python -m tests.system.chaos

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ROWS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: .venv/installed-dev
	$(BIN)/python -m tools.command_reference > docs/reference/commands.md

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Likelier needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv, once." >&2
	@$(INSTALL) -e . >&2
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/installed
