# Each goal makes the virtual environment that it needs.
PYTHON ?= python3
USER_ENV := .venv
DEV_ENV := .venv-dev
# macOS looks for Homebrew's cairo only where it is told to.
WITH_CAIRO := $(if $(shell command -v brew),DYLD_FALLBACK_LIBRARY_PATH=$(shell brew --prefix)/lib)

.PHONY: deck test lint bench pictures

# Once its record exists the deck is reprinted, since the cards may have been handed out.
deck: $(USER_ENV)/ready
	$(WITH_CAIRO) $(USER_ENV)/bin/cardart deck $(if $(wildcard out/night.json),out/night.json,hex37 -n 600) --per-page 4 -o out/night.pdf

test: $(DEV_ENV)/ready
	$(WITH_CAIRO) $(DEV_ENV)/bin/pytest -q -n auto -rs

lint: $(DEV_ENV)/ready
	$(DEV_ENV)/bin/ruff check .
	$(DEV_ENV)/bin/ruff format --check .
	$(DEV_ENV)/bin/mypy
	$(DEV_ENV)/bin/lint-imports

bench: $(DEV_ENV)/ready
	$(WITH_CAIRO) $(DEV_ENV)/bin/python benchmarks/run.py $(ONLY)

pictures: $(DEV_ENV)/ready
	$(WITH_CAIRO) $(DEV_ENV)/bin/python docs/pictures/draw.py

$(USER_ENV)/ready $(DEV_ENV)/ready: pyproject.toml
	sh .ci/prepare-system $(PYTHON)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --editable '.$(if $(filter $(DEV_ENV),$(@D)),[dev])'
	touch $@
