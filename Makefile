PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Only the modules in use get compiled, and only once.
unexport PYTHONDONTWRITEBYTECODE
# What runs on PostgreSQL too. `make test-postgres STORAGE_TESTS=tests` runs everything there.
STORAGE_TESTS ?= tests/scheduler/test_crashes.py tests/release tests/bot/test_reads.py \
	$(addprefix tests/bot/console/,test_console_reads.py test_health.py test_markbook.py) \
	tests/bot/running/test_operating.py tests/bot/running/test_encryption.py \
	tests/core/test_prepared.py tests/bot/features/test_large_changes.py tests/bot/routing/test_refusals.py \
	$(addprefix tests/bot/features/,study/test_conversation.py groups account classes scenes/test_together.py slips \
		words/test_rounds.py cards/test_importing.py plan/test_chapters.py)
STORAGE_WORKERS ?= 3

# Installs the development packages. pip is slower than uv, but follows the machine's own mirror settings.
INSTALL ?= $(BIN)/pip install --no-compile
# The interpreters that `make check-wheel` installs into. If empty, the environment's own.
WHEEL_PYTHONS ?=

.PHONY: run test test-postgres check-wheel lint lock

run: $(VENV)/installed
	@$(BIN)/mynah run

test: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --maxschedchunk 20 -q

test-postgres: $(VENV)/installed-dev
	$(BIN)/python -m tests.fakes.postgres $(BIN)/pytest -n $(STORAGE_WORKERS) -q $(STORAGE_TESTS)

check-wheel: $(VENV)/installed-dev
	$(BIN)/python -m tools.check_install wheel $(WHEEL_PYTHONS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins every version, for every platform, after a change to pyproject.toml.
lock: $(VENV)/installed-dev
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml -o constraints.txt

$(BIN)/pip:
	@$(PYTHON) bot/running/supported.py
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -q -c constraints.txt -e '.[dev]'
	@touch $@ $(VENV)/installed
