# `make run` and `make test` set up all that they need. `make run ARGS=table.csv` opens a file.
PYTHON ?= python3
SOURCE ?= .
BIN := .venv/bin
QT_PACKAGES := libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 libx11-6 \
	fonts-dejavu-core fonts-liberation fonts-wqy-microhei libxcb-cursor0 libxcb-icccm4 \
	libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 \
	libxkbcommon-x11-0 libx11-xcb1
BUILD_PACKAGES := nsis gcc-mingw-w64-x86-64-win32
WINE_PACKAGES := wine wine64 xvfb xauth

.PHONY: run test stress lint wheel benchmark translations screenshots windows windows-test system

run: .venv/installed
	$(BIN)/pcagui $(ARGS)

# Two processes with one thread each, so that they do not fight over the cores.
test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 $(ARGS)

stress: .venv/installed-dev
	PCAGUI_STRESS_ACTIONS=20000 $(BIN)/pytest -qs tests/gui/test_stress.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Install a wheel in a new environment, and use it there. SOURCE may be a git+file:// URL instead.
wheel: .venv/installed
	set -e; place=$$(mktemp -d); trap 'rm -rf "$$place"' EXIT; \
	$(BIN)/pip wheel -q --no-deps --wheel-dir "$$place" $(SOURCE); \
	$(PYTHON) -m venv "$$place/env"; \
	"$$place/env/bin/pip" install -q --no-compile "$$place"/*.whl; \
	cd "$$place" && env/bin/python "$(CURDIR)/tests/check_wheel.py"

# Look for wheels for older systems, and run the tests on the lowest versions that are allowed.
.PHONY: bounds
bounds: .venv/installed
	$(BIN)/pip install -q uv
	OMP_NUM_THREADS=1 $(BIN)/python packaging/check_bounds.py -q -n 2 $(ARGS)

benchmark: .venv/installed-dev
	$(BIN)/python tests/benchmarks/run.py $(ARGS)

translations: .venv/installed-dev
	$(BIN)/python tests/catalogues.py

screenshots: .venv/installed-dev
	$(BIN)/python docs/screenshots.py

# The installer, in dist/. It also needs micromamba: see docs/windows.md.
windows: build/windows/built

build/windows/built: .venv/installed $(shell find pcagui resources packaging -type f ! -name '*.pyc')
	@$(MAKE) -s system MORE_PACKAGES="$(BUILD_PACKAGES)"
	$(BIN)/pip install -q uv
	$(BIN)/python packaging/build_installer.py
	@touch $@

windows-test: windows
	@$(MAKE) -s system MORE_PACKAGES="$(WINE_PACKAGES)"
	xvfb-run -a -s "-screen 0 1366x768x24" $(BIN)/python packaging/try_installer.py $(ARGS)

# Debian's packages for Qt and venv: installed if we are root, and named if we are not.
# A simulated install also knows the names that later releases gave these packages.
system:
	@command -v apt-get >/dev/null || exit 0; \
	wanted="$(QT_PACKAGES) $(MORE_PACKAGES)"; \
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || wanted="$$wanted python3-venv"; \
	plan=$$(apt-get install -s --no-upgrade --no-install-recommends $$wanted 2>/dev/null) \
		&& ! echo "$$plan" | grep -q '^Inst' && exit 0; \
	install="apt-get install -y --no-upgrade --no-install-recommends $$wanted"; \
	if [ "$$(id -u)" = 0 ]; then apt-get update && DEBIAN_FRONTEND=noninteractive $$install; \
	else echo "System packages are missing. Run this, then make again:"; \
		echo "sudo apt-get update && sudo $$install"; exit 1; fi

.venv/installed: pyproject.toml | system
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	$(BIN)/python -m compileall -q pcagui
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@
