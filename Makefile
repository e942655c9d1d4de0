# Each target installs what it needs into .venv and node_modules.
# Set-up and the build write only to standard error, so `make clip > note.md` captures only the note.

PYTHON ?= python3
PORT ?= 8787
PY := .venv/bin/python
NODE_PACKAGES := node_modules/.installed
GROUPS := build browser bench collector test train
COMPILED_SOURCES := py_src training/compiled bench/compiled
optional-flag = $(if $(filter-out 0 no false off,$(2)),$(1))
require-corpus = $(if $(CORPUS),,$(error CORPUS is not set: make $@ CORPUS=directory))

# Passed through the environment, where no character needs quoting.
override URL := $(value URL)
override STATS_URL := $(value STATS_URL)
export URL STATS_URL DB CORPUS

.PHONY: build run run-firefox clip test lint dist stats bench bench-gestures bench-memory train crossval screenshots lock clean

build: .venv/.has-build $(NODE_PACKAGES)
	@$(PY) -m tools.build --stats-url "$$STATS_URL" >&2

run: build .venv/.has-browser
	@$(PY) -m tools.run chromium --url="$$URL"

run-firefox: build .venv/.has-browser
	@$(PY) -m tools.run firefox --url="$$URL"

clip: build .venv/.has-browser
	@$(PY) -m tools.clip --url="$$URL" $(call optional-flag,--explain,$(EXPLAIN)) $(call optional-flag,--force,$(FORCE))

test: lint
	$(PY) -m tools.browsers.programs
	$(PY) -m pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

lint: build .venv/.has-test
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	MYPYPATH=training/compiled $(PY) -m mypy --explicit-package-bases $(COMPILED_SOURCES)
	$(PY) -m mypy tools collector clean_web_clipper $(wildcard training/*.py)
	$(PY) -m tools.subset $(COMPILED_SOURCES)
	NO_UPDATE_NOTIFIER=1 node_modules/.bin/web-ext lint --no-config-discovery --source-dir build/firefox

dist: build
	@$(PY) -m tools.dist --stats-url "$$STATS_URL"

stats: .venv/.has-collector
	@$(PY) -m collector --port $(PORT) $(if $(DB),--db "$$DB")

bench: build .venv/.has-bench
	$(require-corpus)
	@$(PY) bench/score.py "$$CORPUS" $(addprefix --engine ,ours defuddle readability mdream) $(ARGS)
	@$(PY) bench/invariants.py "$$CORPUS"

bench-gestures: build .venv/.has-test
	@PYTHONPATH=. $(PY) bench/gestures.py $(ARGS)

bench-memory: build .venv/.has-bench
	@$(PY) bench/memory.py $(ARGS)

train: build .venv/.has-bench .venv/.has-train
	$(require-corpus)
	@$(PY) -m training "$$CORPUS" $(ARGS)

crossval: build .venv/.has-bench .venv/.has-train
	$(require-corpus)
	@$(PY) -m training "$$CORPUS" --cross-validate $(ARGS)

screenshots: build .venv/.has-test
	@$(PY) -m tools.screenshots $(ARGS)

# Pins the latest release of every Python package.
lock: | $(PY)
	$(PY) -m pip install --quiet uv
	for group in $(GROUPS); do \
	  .venv/bin/uv pip compile --quiet --upgrade --no-header --no-annotate \
	    --group $$group --output-file requirements/$$group.txt || exit; \
	done

clean:
	rm -rf build dist

$(PY):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and \
	  "Python 3.14 or later is needed. Select it with: make PYTHON=python3.14")'
	@$(PYTHON) -m venv .venv >&2

.venv/.has-%: requirements/%.txt | $(PY)
	@echo "Installing $<" >&2
	@$(PY) -m pip install --quiet --disable-pip-version-check --no-deps --requirement $< >&2
	@touch $@

$(NODE_PACKAGES): package-lock.json
	@echo "Installing $<" >&2
	@npm install --no-save --no-audit --no-fund --ignore-scripts --loglevel=error >&2
	@touch $@
