# `make run` serves the playground, `make site` writes it to www/dist, `make test` checks everything.
# `make test-full` adds the tests that need more programs, which are named beside their rules.
# All need Rust and Node, and install the rest into .tools/ and node_modules/.

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DELETE_ON_ERROR:
# The wasm tiers pass through one file in Cargo's target directory.
.NOTPARALLEL:
.PHONY: run site test test-full test-hosts test-programs lint-rust lint-wasm lint-page no-std test-rust test-browser

PORT ?= 4173
NPM_PACKAGES := node_modules/.package-lock.json
WITH_WASM := source scripts/wasm-toolchain.sh &&
EXACT_TIERS := algebra groups
TIERS := $(EXACT_TIERS) cpu webgpu
WASM := $(TIERS:%=www/wasm/%_bg.wasm)

run: site
	npx vite preview www --port $(PORT)

site: $(NPM_PACKAGES) $(WASM)
	npx vite build www
	npx vite build www --mode downloads

test: lint-rust no-std lint-wasm lint-page test-rust test-browser

test-full: test test-hosts test-programs test-readers test-slurm test-install fuzz

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings

lint-wasm:
	$(WITH_WASM) for tier in $(TIERS); do \
	    cargo clippy --profile wasm --locked --package relator-web --features $$tier --no-deps -- -D warnings; \
	done

lint-page: $(NPM_PACKAGES) $(WASM)
	npx eslint --max-warnings 0
	npx tsc --project www
	npx tsc --project tests/browser

no-std:
	$(WITH_WASM) cargo build --profile wasm --locked --package relator-algebra && \
	built=$$CARGO_TARGET_DIR/$$CARGO_BUILD_TARGET/wasm && \
	rustc scripts/no_std.rs --edition 2024 --crate-type lib --target $$CARGO_BUILD_TARGET \
	    --extern relator_algebra=$$built/librelator_algebra.rlib \
	    -L $$built/deps -L $$CARGO_TARGET_DIR/wasm/deps --emit metadata --out-dir $$built

test-rust:
	cargo test --locked

# The page is compared with the `trainer` that test-rust builds.
test-browser: site test-rust
	examples/build html iframe reveal
	npx playwright test --config tests/browser --grep-invert @full

# Needs mdbook and sphinx-build.
test-hosts: site
	examples/build mdbook sphinx
	npx playwright test --config tests/browser --grep @full

# Needs pdflatex with TikZ, pdftoppm and gap.
test-programs:
	cargo test --locked --package relator-algebra --test braid_pictures -- --ignored

.PHONY: test-readers test-slurm test-install fuzz
# Needs Python.
test-readers: test-rust
	python3 -m venv target/readers && target/readers/bin/pip install --quiet numpy safetensors tensorboard
	target/readers/bin/python tests/slow/readers.py target/debug/trainer

# Needs slurm-wlm, and root.
test-slurm: test-rust
	tests/slow/slurm

test-install:
	tests/slow/install

# Needs cargo-fuzz.
fuzz:
	fuzz/run 60

# Relator beside other programs: see benchmarks/README.md.
.PHONY: benchmark
DEVICE = cpu
PEERS = target/benchmarks/python
# Whether any of these tables is to run on the CPU. Only they need what follows them below.
runs = $(and $(filter cpu,$(DEVICE)),$(filter $1,$(or $(ONLY),$1)))
benchmark: $(PEERS)/installed \
    $(if $(call runs,normal-form),target/benchmarks/with_libbraiding) \
    $(if $(call runs,onnx),target/benchmarks/node_modules/.package-lock.json) \
    $(if $(call runs,onnx page),$(NPM_PACKAGES) $(WASM))
	cargo build --release --locked --bin trainer --example contestant
	$(PEERS)/bin/python -B benchmarks/run.py --device $(DEVICE) $(OPTIONS) $(ONLY)

$(PEERS)/installed: benchmarks/requirements.txt
	python3 -m venv $(@D) && $(@D)/bin/python -m pip install --quiet --requirement $< && touch $@

target/benchmarks/node_modules/.package-lock.json:
	mkdir -p target/benchmarks && npm install --prefix target/benchmarks --no-save --ignore-scripts onnxruntime-web@1.31.1

target/benchmarks/with_libbraiding: benchmarks/contestants/with_libbraiding.cpp
	mkdir -p $(@D) && $(CXX) -O2 $< -o $@ -lbraiding

$(NPM_PACKAGES): package.json package-lock.json
	npm ci

# Cargo would link each tier afresh whenever it follows another, so make decides what is out of date.
sources = $(shell find $(1:%=%/src) -type f) $(1:%=%/Cargo.toml)
$(WASM): Cargo.toml Cargo.lock scripts/wasm-toolchain.sh $(call sources,core/algebra web)
www/wasm/cpu_bg.wasm www/wasm/webgpu_bg.wasm: $(call sources,core/kernels core/models)

# The last crate's level rules the link. Only the CPU tier is linked for speed; the others are linked for size.
www/wasm/webgpu_bg.wasm: LINK := --config 'profile.wasm.package.relator-web.opt-level="s"'
$(EXACT_TIERS:%=www/wasm/%_bg.wasm): LINK := --config 'profile.wasm.package.relator-web.opt-level="z"'
www/wasm/groups_bg.wasm: LINK += --config 'profile.wasm.package.relator-algebra.opt-level="z"'

www/wasm/%_bg.wasm:
	scripts/install-wasm-bindgen
	$(WITH_WASM) cargo build --profile wasm --locked --package relator-web --features $* $(LINK) && \
	.tools/bin/wasm-bindgen $$CARGO_TARGET_DIR/$$CARGO_BUILD_TARGET/wasm/relator_web.wasm \
	    --target web --remove-name-section --remove-producers-section --omit-default-module-path \
	    --experimental-reset-state-function --out-dir $(@D) --out-name $*
