# Each target sets up what it needs, under .venv. Pass flags in ARGS, as in: make play ARGS=--lan
PYTHON ?= python3
PLAY = .venv/play
DEV = .venv/dev
COMPILED = .venv/compiled
SOURCES := pyproject.toml setup.py $(shell find src/spurv -type f -not -name '*.pyc')
TEST = $(DEV)/bin/pytest --numprocesses auto --dist worksteal
TEST_COMPILED = PYTHONPATH=$(CURDIR)/$(COMPILED) SPURV_EXPECT_COMPILED=1 $(TEST)
CORE_TESTS = $(addprefix tests/,tiles rules shapes scoring game records bots test_builds.py)
CHECK_PYTHON = $(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("spurv needs \
	Python 3.11 or later, and $(PYTHON) is %d.%d. Name a newer one, as in: make play \
	PYTHON=python3.13" % sys.version_info[:2])'

.PHONY: play test test-slow test-all test-compiled lint bench screenshots

play: $(PLAY)/installed node_modules/pyodide/package.json
	@$(PLAY)/bin/spurv play $(ARGS)

test: MARKED = not slow
test-slow: MARKED = slow
test-all: MARKED =

# The tests start many processes, which are slow where Python may not write its own bytecode.
test test-slow test-all: $(DEV)/installed node_modules/.installed
	@$(DEV)/bin/python -m compileall -q src
	$(TEST) -m "$(MARKED)" $(ARGS)

# Compiled code checks its arguments' types, so its callers are tested too, by their quick tests.
test-compiled: $(COMPILED)/installed
	$(TEST_COMPILED) -m "not slow and not browser" $(ARGS)
	$(TEST_COMPILED) -m slow $(CORE_TESTS)

lint: $(DEV)/installed node_modules/.installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports
	npm run --silent lint

bench: $(COMPILED)/installed
	$(DEV)/bin/pip install --quiet --editable ".[bench]"
	PYTHONPATH=$(CURDIR)/$(COMPILED) $(DEV)/bin/python -m benchmarks.speed
	$(DEV)/bin/python -m benchmarks.speed

screenshots: $(DEV)/installed
	$(DEV)/bin/python -m scripts.screenshots

$(PLAY)/installed: $(SOURCES)
	@$(CHECK_PYTHON)
	@echo "Setting up spurv. This takes a minute or two, once."
	@$(PYTHON) -m venv $(PLAY)
	@$(PLAY)/bin/pip install --quiet --disable-pip-version-check .
	@touch $@

$(DEV)/installed: pyproject.toml
	@$(CHECK_PYTHON)
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

$(COMPILED)/installed: $(DEV)/installed $(SOURCES)
	rm -rf $(COMPILED)
	$(DEV)/bin/pip install --quiet --disable-pip-version-check --no-deps --target $(COMPILED) .
	touch $@

# Without npm, the tests that need axe-core skip.
node_modules/.installed: package-lock.json
	if command -v npm >/dev/null; then npm ci --silent --no-audit --no-fund && touch $@; fi

# Without Pyodide the site works as well, but cannot be kept on a device.
node_modules/pyodide/package.json: package-lock.json
	@npm ci --omit=dev --ignore-scripts --silent --no-audit --no-fund >/dev/null 2>&1 && touch $@ \
		|| echo "npm could not get Pyodide, so the site cannot be kept for use with no network."
