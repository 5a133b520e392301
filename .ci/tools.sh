# Installs whatever `run` needs beyond Rust and Node.js, on Debian. It sets `linters`, the folder of
# the Python linters.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/tchisla-ci"
linters="$cache/python/bin"

install_rust_parts() {
  if ! cargo fmt --version >/dev/null 2>&1 || ! cargo clippy --version >/dev/null 2>&1; then
    rustup component add rustfmt clippy
  fi
  local wasm=wasm32-unknown-unknown
  [ -d "$(rustc --print target-libdir --target "$wasm")" ] || rustup target add "$wasm"
}

install_browser_and_linters() {
  local packages=() as_root=()
  command -v chromium >/dev/null || packages+=(chromium fonts-dejavu-core)
  python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
  if [ ${#packages[@]} -gt 0 ]; then
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "${packages[@]}"
  fi
  [ -x "$linters/pip" ] || python3 -m venv "$cache/python"
  "$linters/pip" install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
}
