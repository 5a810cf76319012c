# Every target sets up what it needs. Name another Python with: make run PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUNNABLE := .venv/runnable
READY := .venv/ready

.PHONY: run test lint dist-check try-versions try-oldest try-newest bench bench-bots expert setup lock

run: $(RUNNABLE)
	@$(BIN)/simulate report --open

# Each worker takes long runs of neighbouring tests, so that the two seldom compile the same kernel.
WORKERS ?= 2
PYTEST := $(BIN)/python -m pytest -q -n $(WORKERS)
test: $(READY)
	$(PYTEST) --dist worksteal
	NUMBA_BOUNDSCHECK=1 $(PYTEST) --dist loadfile $(wildcard tests/*/test_properties.py tests/*/*/test_properties.py)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

dist-check: $(READY)
	$(BIN)/python tools/dist_check.py

# These need uv. Each takes a version, or the path of a Python. TESTS= names the only tests to run.
OLDEST ?= 3.11
NEWEST ?= 3.15
try-versions: try-oldest try-newest

try-oldest:
	$(PYTHON) tools/try_versions.py "$(OLDEST)" lowest-direct $(TESTS)

try-newest:
	$(PYTHON) tools/try_versions.py "$(NEWEST)" highest $(TESTS)

bench: $(READY)
	$(BIN)/python benchmarks/bench.py

bench-bots: $(READY)
	$(BIN)/python benchmarks/bots.py

# Trains the Bento Panic network again. If it is stopped, run it again to go on.
expert: $(READY)
	$(BIN)/python tools/train_expert.py

setup: $(READY)

INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile
# pip would make its bytecode on one core, and half of it for the libraries' own tests.
BYTECODE := $(BIN)/python -m compileall -qq -j0 -x '[/\\]tests[/\\]' .venv simcore bentosim islandsim reports cli || true

$(RUNNABLE): requirements.lock pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 16) else 'Grandline needs Python 3.11 to 3.15. Name one with: make PYTHON=python3.11')"
	@echo "Setting up .venv; this happens once and takes about half a minute."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --require-hashes -r requirements.lock
	@$(INSTALL) --no-build-isolation --editable .
	@$(BYTECODE)
	@touch $@

$(READY): $(RUNNABLE) requirements-dev.lock
	@echo "Adding the tools for tests and checks."
	@$(INSTALL) --require-hashes -r requirements-dev.lock
	@$(BYTECODE)
	@touch $@

# Needs uv. Run it after changing the dependencies in pyproject.toml.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --custom-compile-command "make lock" pyproject.toml
lock:
	$(LOCK) --all-extras --group build --group dev --output-file requirements-dev.lock
	$(LOCK) --group build --constraints requirements-dev.lock --no-annotate --output-file requirements.lock
