# Short names for the CMake presets and scripts. Each task installs what it lacks. `make help` lists them.
PRESET ?= release
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
STRICT ?= OFF
BASE ?= HEAD
PLATFORMS ?= clang debug fast-math no-avx2 aarch64
PYTHON ?= python3
SCENE ?= scenes/wrecking_ball.json

BUILD := build/$(PRESET)
CODE := include src apps bindings/c bindings/csharp bindings/generator bindings/js/engine bindings/python tests examples bench fuzz platforms scripts
CPP_FILES = $(shell find $(CODE) -name '*.[ch]pp')
TYPED_PYTHON = $(shell find $(CODE) -name '*.py' -not -path 'bindings/python/tests/*' -not -name '*_test.py')
SHELL_FILES := .ci/run scripts/install-packages scripts/wasm-tools scripts/build-wasm scripts/test-js platforms/check
SHELL_FILES += scripts/lint-changes fuzz/run tests/install/check scripts/python-tools bindings/python/test bindings/python/package
SHELL_FILES += scripts/csharp-tools bindings/csharp/test

# Tests need more packages than the command does, so they join a build only once a task has asked for them.
configure = cmake --preset $(PRESET) --log-level=WARNING -DCAROM_BUILD_CLI=ON -DCAROM_WARNINGS_AS_ERRORS=$(STRICT) $(1) \
  $(if $(wildcard $(BUILD)/CMakeCache.txt),,$(if $(shell command -v ninja),-G Ninja) $(if $(1),,-DCAROM_BUILD_TESTS=OFF))
build = cmake --build $(BUILD) --parallel $(JOBS) --target

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: command configure-once check check-definitions package check-install fuzz
.PHONY: all run test sanitize strict platforms windows bench reference format lint check-format check-includes check-scripts tidy clean help

all: configure-once ## Build the command, build/release/carom, and all that `cmake --install` copies
	@$(build) carom_installed

command: configure-once
	@$(build) carom_cli

run: command ## Simulate a scene, and film the showcase: make run [SCENE=file] [ARGS="--steps 60 --profile"]
	$(BUILD)/carom run $(SCENE) $(ARGS)
	$(BUILD)/carom render scenes/showcase.json --steps 510 --out build/showcase.gif
	@echo "The showcase is in $(CURDIR)/build/showcase.gif"

test: configure-tests ## Run the tests: make test [PRESET=debug|asan|tsan] [ARGS="-R Friction"]
	@$(build) carom_cli tests
	@ctest --preset $(PRESET) --parallel $(JOBS) $(ARGS)

check: needs-lint test check-includes check-definitions tidy-commands ## Run the tests, and lint what differs from a commit: make check [BASE=main]
	@JOBS=$(JOBS) scripts/lint-changes $(BUILD)/tidy $(BASE)

package: all ## Build a .deb and a tarball in build/packages
	@rm -rf build/packages
	@cpack --config $(BUILD)/CPackConfig.cmake -B build/packages

check-install: package ## Use Carom from outside the checkout, in each way that docs/installing.md gives
	@JOBS=$(JOBS) tests/install/check $(BUILD) build/packages

fuzz: needs-build needs-fuzz ## Fuzz the readers and the C calls, ten minutes each: make fuzz [ARGS="60 scene save"]
	@cmake --preset fuzz --log-level=WARNING $(if $(shell command -v ninja),-G Ninja)
	@cmake --build build/fuzz --parallel $(JOBS) --target fuzzers
	@fuzz/run $(ARGS)

sanitize: ## Run the tests under the address and undefined-behaviour sanitizers
	@$(MAKE) test PRESET=asan

strict: override STRICT := ON
strict: configure-tests ## Build everything with warnings as errors
	@$(build) all tests

platforms: needs-build needs-platforms ## Check the table of hashes on other compilers and processors, and under TSan
	@JOBS=$(JOBS) platforms/check $(PLATFORMS)

windows: needs-build needs-windows ## Check the table of hashes on Windows, with MinGW and Wine
	@JOBS=$(JOBS) platforms/check windows

bench: needs-build needs-bench ## Time the benchmark scenes, beside Box2D 3 if it is installed: make bench [ARGS=pyramid]
	@$(call configure)
	@$(build) carom_cli benchmarks
	@if [ -x $(BUILD)/bench/bench_box2d_runner ]; then peer="--peer $(BUILD)/bench/bench_box2d_runner"; else \
	  echo "Box2D 3.2 was not found, so Carom is timed alone. To compare the two, build Box2D in Release with"; \
	  echo "-DBOX2D_AVX2=ON, 'cmake --install' it, and run: CMAKE_PREFIX_PATH=<its prefix> make bench"; fi; \
	  python3 -B bench/compare.py --engine $(BUILD)/carom $$peer $(ARGS)

.PHONY: js js-package test-js test-js-hosts phaser-game check-js bench-js bench-js-calls bench-js-matter
js: needs-build node_modules
	@JOBS=$(JOBS) scripts/build-wasm
	@npm run --silent --workspace carom build

js-package: js ## Build the npm package, dist/carom-*.tgz
	@mkdir -p dist && rm -f dist/carom-*.tgz
	@npm pack --silent --workspace carom --pack-destination dist

test-js: js-package build-hashes ## Install that package outside the checkout, and test it there
	@scripts/test-js

test-js-hosts: needs-browser needs-firefox js-package build-hashes ## Use it under Jest, Vite, webpack, esbuild and Phaser, in two browsers
	@npm run --silent --workspace carom-hosts test

phaser-game: js ## Serve the starter game for Phaser
	@node_modules/.bin/vite examples/phaser_game

check-js: js ## Lint and type-check the TypeScript and JavaScript
	@npm run --silent lint

bench-js: js ## Time the npm package beside Rapier and Box2D: make bench-js [ARGS="--rapier 1.5 --box2d 1 pyramid"]
	@node_modules/.bin/tsx bench/javascript/main.ts $(ARGS)

bench-js-calls: js ## Time its common calls beside Rapier's, and weigh their garbage
	@node_modules/.bin/tsx bench/javascript/calls.ts

bench-js-matter: js ## Time its fluids beside LiquidFun and its soft bodies beside Rapier: [ARGS="--search tap"]
	@node_modules/.bin/tsx bench/javascript/matter.ts $(ARGS)

.PHONY: play playground test-playground
play: js ## Serve the playground, with its demos and its scene editor
	@npm run --silent --workspace carom-playground dev

playground: js ## Build the playground as a static site, in build/playground
	@npm run --silent --workspace carom-playground build

test-playground: needs-browser needs-firefox js-package playground ## Drive that site in Chromium and Firefox, and the npm package
	@npm run --silent --workspace carom-playground test

.PHONY: browser-match test-browser-match
browser-match: js ## Serve a match for two browser windows, through a WebSocket relay
	@node_modules/.bin/tsx examples/browser_match/serve.ts

test-browser-match: needs-browser needs-firefox js ## Play that match between Chromium and Firefox, and compare their hashes
	@node_modules/.bin/tsx examples/browser_match/duel.ts

node_modules: package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node.js 20.19 or later, with npm." >&2 && exit 1; }
	@npm ci --silent --no-audit
	@touch $@

.PHONY: python-package test-python bench-python
python-package: override PRESET := release
python-package: needs-build needs-python ## Build the Python wheel, in dist/
	@$(call configure)
	@$(build) carom_python
	@scripts/python-tools bindings/python/package
	@ls dist/carom-*.whl

test-python: override PRESET := release
test-python: python-package build-hashes ## Test that wheel, installed outside the checkout: make test-python [ARGS="-k sweep"]
	@scripts/python-tools bindings/python/test $(ARGS)

bench-python: python-package ## Time that wheel beside Pymunk and Gymnasium, in a Python that has them: make bench-python [PYTHON=...]
	@rm -rf build/bench-python && $(PYTHON) -m pip install --quiet --no-index --no-deps --target build/bench-python dist/carom-*.whl
	@for name in calls walkers; do PYTHONPATH=build/bench-python:examples $(PYTHON) -B bench/python/$$name.py || exit; done

.PHONY: csharp-package test-csharp
format_csharp = for folder in bindings/csharp examples/csharp; do scripts/csharp-tools dotnet format whitespace $$folder --folder $(1) || exit; done
csharp-package: override PRESET := release
csharp-package: needs-build ## Build the C# package, dist/Carom.*.nupkg
	@$(call configure)
	@$(build) carom_csharp
	@rm -f dist/Carom.*.nupkg
	@scripts/csharp-tools dotnet pack bindings/csharp/src --verbosity quiet --output dist --artifacts-path build/csharp -p:Built=$(CURDIR)/$(BUILD)/csharp
	@ls dist/Carom.*.nupkg

test-csharp: override PRESET := release
test-csharp: csharp-package build-hashes ## Lint that package, and test it outside the checkout on .NET and Mono: make test-csharp [ARGS=Callbacks]
	@$(build) carom_c
	@$(call format_csharp,--verify-no-changes)
	@bindings/csharp/test $(BUILD) $(ARGS)

reference: needs-reference ## Build the API reference from the headers
	@mkdir -p build && doxygen docs/Doxyfile
	@echo "The reference is in $(CURDIR)/build/reference/index.html"

format: needs-lint ## Format the C++ and Python sources
	@clang-format-19 -i $(CPP_FILES)
	@python3 -B bindings/generator/generate.py header
	@[ ! -d node_modules ] || npm run --silent format
	@[ ! -d build/csharp ] || $(call format_csharp)
	@scripts/python-tools ruff check --quiet --select I --fix
	@scripts/python-tools ruff format --quiet

lint: check-format check-includes check-definitions check-scripts tidy ## Run the five checks below

check-format: needs-lint ## Check the formatting
	@clang-format-19 --dry-run --Werror $(CPP_FILES)
	@scripts/python-tools ruff format --quiet --diff

check-includes: needs-lint ## Check which folder includes which
	@python3 scripts/check_includes.py

check-definitions: needs-lint ## Check that no name is defined in two files
	@python3 scripts/check_definitions.py

check-scripts: needs-lint ## Lint and type-check the Python and shell scripts
	@scripts/python-tools ruff check --quiet
	@python3 -B bindings/generator/generate.py python bindings/python/carom/_api.py
	@scripts/python-tools mypy $(TYPED_PYTHON)
	@shellcheck $(SHELL_FILES)

tidy: needs-lint tidy-commands ## Run clang-tidy: make tidy [ARGS=src/io]
	@$(build) carom_c_glue
	@run-clang-tidy-22 -quiet -extra-arg=-Wno-unknown-warning-option -extra-arg=-Wno-error -j $(JOBS) -p $(BUILD)/tidy $(ARGS)

clean: ## Remove everything that was built
	rm -rf build

help: ## List these tasks
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-20s%s\n", $$1, $$2}' Makefile

configure-once: needs-build
	@$(if $(wildcard $(BUILD)/build.ninja $(BUILD)/Makefile),,$(call configure))

configure-tests: needs-build needs-test
	@$(call configure,-DCAROM_BUILD_TESTS=ON)

# clang-tidy refuses the flags that only GCC has.
tidy-commands: configure-tests
	@mkdir -p $(BUILD)/tidy
	@sed -E 's/ -m(move-max|store-max|stringop-strategy)=[a-z0-9]+//g' $(BUILD)/compile_commands.json >$(BUILD)/tidy/compile_commands.json

build-hashes: command
	@$(build) check_hashes

needs-%:
	@scripts/install-packages $*
