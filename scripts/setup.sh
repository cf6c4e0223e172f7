# shellcheck shell=bash
# Sourced by the other scripts: moves to the checkout, and installs what a fresh machine lacks.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Installs those of the named packages that are missing. Only Debian and its kin are known here.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_rust() {
  command -v cc >/dev/null || need_packages gcc libc6-dev
  command -v cargo >/dev/null || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  command -v cargo >/dev/null && return
  echo "Installing Rust with rustup" >&2
  need_packages curl ca-certificates
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
}

# Mesa's Vulkan drivers, the software one among them, and what winit loads to open an X11 window.
need_graphics() {
  need_packages libvulkan1 mesa-vulkan-drivers libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 "$@"
  # Without it, Mesa's Wayland probe prints an error that means nothing here.
  export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}"
}

# Runs a Cargo command on the fuzz package, with fogline's own versions of the dependencies, as already built.
cargo_for_fuzz() {
  cp Cargo.lock fuzz/
  cargo "$1" --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" "${@:2}"
}
