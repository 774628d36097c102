# Sourced from the repository's root. Puts on PATH a Rust that can build for wasm32, installing it
# first if need be, and gives its builds a directory of their own.

export CARGO_TARGET_DIR="$PWD/target/wasm"
export CARGO_BUILD_TARGET=wasm32-unknown-unknown
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"

conda_rust="$PWD/.tools/rust"
conda_rust_version=1.96.0
if [ -d "$conda_rust" ]; then PATH="$conda_rust/bin:$PATH"; fi

has_wasm_target() { [ -d "$(rustc --print target-libdir --target "$CARGO_BUILD_TARGET")" ]; }

if ! has_wasm_target && ! rustup target add "$CARGO_BUILD_TARGET"; then
    if ! command -v micromamba >/dev/null; then
        echo "Rust's $CARGO_BUILD_TARGET target is missing. Install rustup or micromamba, then try again." >&2
        exit 1
    fi
    echo "rustup could not add the wasm target; taking Rust $conda_rust_version from conda-forge." >&2
    micromamba create --yes --quiet --prefix "$conda_rust" --channel conda-forge \
        "rust=$conda_rust_version" "rust-std-$CARGO_BUILD_TARGET=$conda_rust_version"
    PATH="$conda_rust/bin:$PATH"
    hash -r
fi
