PYTHON ?= python3
BIN := .venv/bin
TORCH := $(shell sed -n 's/.*"\(torch==[0-9.]*\)".*/\1/p' pyproject.toml)
CPU_TORCH_INDEX := https://download.pytorch.org/whl/cpu

.PHONY: run test lint bench system-packages

run: .venv/installed system-packages
	$(BIN)/sentei

test: .venv/installed-dev system-packages
	$(BIN)/pytest -n auto --maxprocesses 4 -q

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev system-packages
	$(BIN)/python -m benchmarks

system-packages: .venv/installed
	@sh scripts/system-packages.sh $(BIN)/python

# On Linux, PyPI's torch brings gigabytes of CUDA. Take a CPU wheel that pip already has, or else PyTorch's.
.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sentei needs Python 3.11 or newer: make run PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo "Python cannot make environments yet. Run: sudo apt-get install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	[ "$$(uname)" != Linux ] || $(BIN)/pip install -q --no-index --no-deps $(TORCH) 2>/dev/null \
		|| $(BIN)/pip install -q --no-deps $(TORCH) --index-url $(CPU_TORCH_INDEX)
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e '.[dev]'
	touch $@
