PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PEER := benchmarks/boardgame-io

.PHONY: demo docs test test-all prove bench mutants mistakes host format

demo: .venv/.base  ## Replay a recorded game, and run the conformance cases.
	$(BIN)/boardrules replay examples/paper-safari.jsonl
	$(BIN)/boardrules conform

test: .venv/.test  ## Lint, types, layers and the quick tests.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n 2 --ignore tests/heavy

test-all: .venv/.heavy  ## The heavy tests: browser, server, peers, installs and exhaustive search.
	sh tools/programs.sh
	PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/pytest -q -n 2 --dist loadfile tests/heavy
	$(MAKE) prove

prove: .venv/.heavy  ## CrossHair's proofs of the rules, for all integers.
	$(BIN)/python -m tests.proofs

docs: .venv/.heavy  ## The manual, the reference and the specifications as a site, in build/site.
	$(BIN)/python -m tools.site

bench: .venv/.heavy $(PEER)/node_modules  ## The measurements in docs/speed.md and docs/review.md.
	status=0; for name in uses search review expert maze reachable steps logs costs table simulate host; do $(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

mutants: .venv/.mutants  ## Mutation testing.
	$(BIN)/python -m tools.mutants

mistakes: .venv/.base  ## How many mistakes planted in a port are caught, and rightly blamed. Needs Node.
	$(BIN)/python -m tools.mistakes

host: .venv/.heavy  ## The example web host, on localhost.
	$(BIN)/python examples/host/host.py

format: .venv/.test
	$(BIN)/ruff check --fix --exit-zero --quiet .
	$(BIN)/ruff format .
	$(BIN)/python -m tools.schemas

$(PEER)/node_modules: $(PEER)/package.json
	cd $(PEER) && npm install --silent --ignore-scripts --no-audit --no-fund --no-package-lock
	touch $@

.venv/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) "pip>=25.1"
	$(PIP) -c constraints.txt -e .
	touch $@

.venv/.test: .venv/.base
	$(PIP) -c constraints.txt --group test
	touch $@

.venv/.heavy: .venv/.test
	$(PIP) -c constraints.txt --group heavy --group docs --group trainer -e ".[gymnasium,pettingzoo,openspiel,dask]"
	touch $@

.venv/.mutants: .venv/.test
	$(PIP) -c constraints.txt --group mutants
	touch $@
