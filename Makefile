PYTHON ?= python3
BIN = .venv/bin
PIP ?= $(BIN)/pip

# Tests start many processes, which should not each compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint lock translations

demo: .venv/installed
	$(BIN)/cutcard demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m tests.view_types > static/js/types/server.d.ts
	npm ci --silent
	npm run --silent lint
	npm run --silent lint:browsers

translations: .venv/installed-dev
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m tests.catalogues

LOCK = $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: .venv/installed-dev
	$(LOCK) pyproject.toml --extra dev --output-file requirements-dev.lock
	$(LOCK) pyproject.toml --constraint requirements-dev.lock --output-file requirements.lock

.venv/installed: requirements.lock pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) install --quiet -r requirements.lock
	$(PIP) install --quiet --no-deps --editable .
	touch $@

.venv/installed-dev: requirements-dev.lock .venv/installed
	$(PIP) install --quiet -r requirements-dev.lock
	touch $@
