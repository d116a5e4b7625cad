PYTHON ?= python3
VENV = .venv/dev
BIN = $(VENV)/bin

.PHONY: play test lint

play: $(VENV)/ready
	@$(BIN)/spurv play $(ARGS)

test: $(VENV)/ready
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
