# Each target sets up all that it needs in .venv.

PYTHON ?= python3
BIN := .venv/bin

# A compiled kernel hides its source, so an edit to one means installing again.
DECLARATIONS := $(shell find src -name '*.pxd')
BUILD_INPUTS := pyproject.toml setup.py $(DECLARATIONS) $(DECLARATIONS:.pxd=.py)

.PHONY: example test test-site-kernels lint benchmark site clean

example: .venv/has-demine
	$(BIN)/demine analyze examples/expert.mine

# The tests already use every core, so NumPy's own threads would only get in their way.
test: .venv/has-tools
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

test-site-kernels: | $(BIN)/pip
	$(BIN)/python -m browser.testing

lint: .venv/has-tools node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m browser.lint

benchmark: .venv/has-tools
	$(BIN)/python -m benchmarks

site: | $(BIN)/pip
	$(BIN)/python -m browser.build site

clean:
	rm -rf .venv node_modules build dist site src/*.egg-info
	find src -name '*.so' -delete

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --loglevel=error

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-demine: $(BUILD_INPUTS) | $(BIN)/pip
	@echo "Installing demine in .venv and compiling its kernels. This can take a few minutes."
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-tools: $(BUILD_INPUTS) | $(BIN)/pip
	@echo "Installing demine and its development tools in .venv. This can take a few minutes."
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/has-demine
