# `make demo` and `make test` need only Python 3.11+, a C compiler and make. docs/building.md lists the other targets.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
KERNELS := $(wildcard $(addprefix knightfast/_kernels/*.,pyx pxd h))

.PHONY: demo test lint bench build clean

demo: build
	$(BIN)/knightfast info
	$(BIN)/knightfast dialer 3131
	$(BIN)/knightfast dialer 10**18
	$(BIN)/knightfast dialer 20 --start 1 --exact
	$(BIN)/knightfast probability 25 100 12 12

test: build
	$(BIN)/pytest -q

lint: build $(VENV)/lint.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH=$(abspath $(BIN)):$$PATH cython-lint knightfast/_kernels/*.pyx knightfast/_kernels/*.pxd
	$(BIN)/mypy
	$(BIN)/stubtest $(patsubst knightfast/_kernels/%.pyx,knightfast._kernels.%,$(filter %.pyx,$(KERNELS)))

build: $(VENV)/kernels.stamp

clean:
	rm -rf $(VENV) build dist wheelhouse *.egg-info knightfast/_kernels/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/kernels.stamp: $(KERNELS) setup.py pyproject.toml | $(BIN)/python
	$(PIP) --editable ".[exact,plot,test]"
	touch $@

# The packages of one extra, without building the project again.
$(VENV)/%.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('$<', 'rb'))['project']['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(PIP) --requirement $@.txt
	touch $@
