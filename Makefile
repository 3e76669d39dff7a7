PYTHON ?= python3
BIN := .venv/bin

# Many containers set this. Without bytecode, every process compiles SciPy and the rest again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo install test lint compat docs benchmark

demo: install
	$(BIN)/build-dataset echomind --limit 20

install: .venv/.installed

test: .venv/.installed-dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry builders

compat: .venv/.installed-dev
	.ci/compat

docs: install
	$(BIN)/python tests/support/attribute_page.py

benchmark: .venv/.installed-dev
	$(BIN)/python benchmarks/speed.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile -e ".[dev,dask,inspect]"
	touch $@ .venv/.installed
