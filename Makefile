# The front door to the CMake build. T=REGEX picks tests by name.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
T ?= .
FUZZ_SECONDS ?= 0
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,TARGET,CMAKE FLAGS)
build = scripts/build.sh $(1) $(2) $(JOBS) $(3)
sanitized = $(call build,build/sanitize,$(1),-DTILEPROOF_TESTS=ON -DCMAKE_C_COMPILER=clang \
	-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -g1' -DTILEPROOF_SANITIZE=address$(comma)undefined)
ctest = cd $(1) && ctest -j $(JOBS) -R '$(T)' -LE real --output-on-failure --no-tests=error

# Where gcc is the usual compiler, the checks that need it share the usual build.
GCC_FLAG = $(if $(shell $(CC) -v 2>&1 | grep '^gcc version'),,-DCMAKE_C_COMPILER=gcc)
GCC_BUILD = build$(if $(GCC_FLAG),/gcc)

.PHONY: list-checks install deb test-install test-python
.PHONY: all demo test test-all test-games test-studio sanitize tsan fuzz lint warnings format reproducible bench clean

all:
	@$(call build,build,tileproof_cli)

demo:
	@scripts/packages.sh build
	@$(call build,build,tileproof_cli)
	@scripts/demo.sh build/tileproof build/demo

install:
	@$(call build,build,tileproof_installed)
	@cmake --install build --prefix '$(PREFIX)' >/dev/null
	@if [ -z '$(DESTDIR)' ] && [ -w /etc/ld.so.cache ]; then ldconfig; fi
	@echo 'Installed in $(DESTDIR)$(PREFIX); build/install_manifest.txt lists the files.'

deb:
	@scripts/packages.sh build deb
	@$(call build,build,tileproof_installed)
	@cd build && cpack

test:
	@scripts/packages.sh build test
	@$(call build,build,all,-DTILEPROOF_TESTS=ON)
	@$(call ctest,build)

CHECKS = sanitize fuzz tsan test-studio reproducible test-games test-install test-python
test-all: test $(CHECKS)

# For CI, which times each.
list-checks:
	@echo $(CHECKS)

# Uses the studio's page in headless Chromium.
test-studio:
	@scripts/packages.sh build
	@$(call build,build,tileproof_cli)
	@scripts/test-studio.sh

# These need the real programs that our files are made for.
test-games:
	@scripts/packages.sh build test games
	@$(call build,build,all,-DTILEPROOF_TESTS=ON)
	@cd build && ctest -j $(JOBS) -R '$(T)' -L real --output-on-failure

# Installs and uses the package, and builds the core for Windows and WebAssembly.
test-install:
	@scripts/packages.sh build deb install
	@$(call build,build,tileproof_installed)
	@for script in $$(ls tests/install/test_*.sh | grep '$(T)'); do \
		JOBS=$(JOBS) $$script || exit 1; done

# Builds the wheel, checks and tests the Python package, and installs it away from the checkout.
test-python:
	@scripts/packages.sh build python
	@CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) scripts/python.sh install lint test outside

# The examples of the manual and of --help take minutes here, and `make test` has run them.
sanitize:
	@scripts/packages.sh build test lint
	@$(call sanitized,all)
	@$(call ctest,build/sanitize) -E '^(docs/manual|cli/help)$$'

# The tests that use threads. Without optimisation, since the build takes longer than they do.
THREADED = faults/threads game/vgdl/batch play/play studio/guards studio/play studio/routes
tsan:
	@scripts/packages.sh build test lint
	@$(call build,build/tsan,tileproof_cli,-DTILEPROOF_TESTS=ON -DCMAKE_C_COMPILER=clang \
		-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-g1 -DTILEPROOF_SANITIZE=thread)
	@cmake --build build/tsan --parallel $(JOBS) --target $(addprefix test_,$(subst /,_,$(THREADED)))
	@cd build/tsan && TSAN_OPTIONS=halt_on_error=1:handle_segv=0 ctest -j $(JOBS) --output-on-failure \
		--no-tests=error -R '^($(subst $() ,|,$(THREADED)))$$'

# Brief and repeatable. With FUZZ_SECONDS, each target runs for that much CPU time instead.
fuzz:
	@scripts/packages.sh build test lint
	@$(call sanitized,fuzz)
	@fuzz/run.sh --list | grep '$(T)' | xargs -n 1 -P $(JOBS) fuzz/run.sh build/sanitize $(FUZZ_SECONDS)

lint: warnings
	@scripts/lint.sh

# Some of gcc's warnings come only from its optimiser, so this builds. clang's come from clang-tidy.
warnings:
	@scripts/packages.sh build test lint
	@$(call build,$(GCC_BUILD),all,-DTILEPROOF_TESTS=ON -DTILEPROOF_WERROR=ON $(GCC_FLAG))

format:
	@git ls-files -z '*.c' '*.h' | xargs -0 clang-format -i

reproducible:
	@scripts/packages.sh build test lint
	@$(call build,$(GCC_BUILD),tileproof_cli,$(GCC_FLAG))
	@scripts/reproducible.sh $(JOBS) $(GCC_BUILD)/tileproof

bench:
	@scripts/packages.sh build test
	@$(call build,build,all,-DTILEPROOF_TESTS=ON)
	@for script in $$(ls bench/*.sh | grep '$(T)'); do echo "== $$script"; $$script || exit 1; done

clean:
	rm -rf build

comma := ,
