PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
WORKERS ?= auto
PYTEST := pytest --numprocesses=$(WORKERS) --maxprocesses=4 --dist=loadgroup

.PHONY: demo quick test coverage test-versions lint generate bench fuzz tools

demo: $(VENV)/installed
	@$(BIN)/postrender diff -p examples/demo/profile.yaml -f examples/demo/chart.yaml

quick: $(VENV)/installed-dev
	$(BIN)/python -m $(PYTEST) -m 'not slow' --hypothesis-profile=quick $(ARGS)

test: $(VENV)/installed-dev tools
	$(BIN)/python -m $(PYTEST) $(ARGS)

# Without the slow tests, some of which limit time and memory. ARGS="-m ''" takes them in.
coverage: $(VENV)/installed-dev
	$(BIN)/coverage erase
	$(BIN)/coverage run -m $(PYTEST) -m 'not slow' $(ARGS)
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report

# Needs python3.10 and python3.13 on PATH.
test-versions:
	$(MAKE) test PYTHON=python3.10 VENV=.tools/python-oldest PINS="$(shell $(PYTHON) scripts/lowest-versions.py)"
	$(MAKE) test PYTHON=python3.13 VENV=.tools/python-newest

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

generate: $(VENV)/installed-dev
	$(BIN)/python scripts/generate.py

bench: $(VENV)/installed tools
	$(BIN)/python bench/benchmark.py $(ARGS)

SECONDS_EACH ?= 60
fuzz: $(VENV)/installed-dev
	$(PIP) atheris
	$(BIN)/python fuzz/run.py $(TARGETS) -max_total_time=$(SECONDS_EACH)

tools:
	@sh scripts/install-tools.sh

$(VENV)/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(PIP) --editable . $(PINS)
	@touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(PIP) --editable '.[dev]' $(PINS)
	@touch $@
