# Installs whatever `run` needs beyond a Rust toolchain, on Debian. It sets `wasm_path`, a PATH whose
# Rust can compile to WebAssembly, and `linters`, the folder of the Python linters.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/tchisla-ci"
has() { command -v "$1" >/dev/null; }

if ! cargo fmt --version >/dev/null 2>&1 || ! cargo clippy --version >/dev/null 2>&1; then
  rustup component add rustfmt clippy
fi

packages=()
has chromium || packages+=(chromium fonts-dejavu-core)
has npm || packages+=(nodejs npm)
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
if [ ${#packages[@]} -gt 0 ]; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends "${packages[@]}"
fi

wasm=wasm32-unknown-unknown
wasm_path="$PATH"
if [ ! -d "$(rustc --print target-libdir --target "$wasm")" ]; then
  if has micromamba; then
    # For machines where rustup can't download. The target must match its compiler, so take both.
    version=1.96.0
    rust="$cache/rust-$version"
    [ -d "$rust/lib/rustlib/$wasm" ] ||
      micromamba create -qy -p "$rust" -c conda-forge "rust=$version" "rust-std-$wasm=$version"
    wasm_path="$rust/bin:$PATH"
  else
    rustup target add "$wasm"
  fi
fi

linters="$cache/python/bin"
[ -x "$linters/pip" ] || python3 -m venv "$cache/python"
"$linters/pip" install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
