#!/bin/sh
# Installs the jev-run of one release, after checking its digest. It changes nothing but that one file.
#
#   JEV_RUN_INSTALL_DIR   where to put it (default: ~/.local/bin)
#   JEV_RUN_RELEASE_URL   where the release's files are, such as a mirror
#
# Exits with 4 where the release has no binary that runs here, and with 1 on any other failure.
set -eu

fail() {
  echo "error: $2" >&2
  exit "$1"
}

target() {
  case $(uname -m) in
    x86_64 | amd64) cpu=x86_64 ;;
    aarch64 | arm64) cpu=aarch64 ;;
    *) cpu=$(uname -m) ;;
  esac
  case $(uname -s) in
    Linux) echo "$cpu-unknown-linux-gnu" ;;
    Darwin) echo "$cpu-apple-darwin" ;;
    MINGW* | MSYS* | CYGWIN*) echo "$cpu-pc-windows-msvc" ;;
    *) echo "$cpu-$(uname -s)" ;;
  esac
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --retry 2 "$release/$1"
  else
    wget -q -O - "$release/$1"
  fi >"$work/$1" || fail 1 "cannot download $1 with curl or wget"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# A function, so that a script cut off on its way to the shell does nothing.
main() {
  release='@RELEASE_URL@'
  release=${JEV_RUN_RELEASE_URL:-$release}
  folder=${JEV_RUN_INSTALL_DIR:-$HOME/.local/bin}
  name=jev-run-$(target)
  case $name in *-windows-*) program=jev-run.exe ;; *) program=jev-run ;; esac

  # Beside its destination: the move is then atomic, and a /tmp that allows no programs does no harm.
  { mkdir -p "$folder" && work=$(mktemp -d "$folder/.jev-run.XXXXXX"); } ||
    fail 1 "cannot write to $folder: name another folder in JEV_RUN_INSTALL_DIR"
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  download SHA256SUMS
  expected=$(sed -n "s/  $name\.tar\.gz\$//p" "$work/SHA256SUMS")
  [ -n "$expected" ] || fail 4 "this release has no binary for $(target): build jev-run with cargo"
  download "$name.tar.gz"
  [ "$(sha256 <"$work/$name.tar.gz")" = "$expected" ] ||
    fail 1 "$name.tar.gz does not have the digest that SHA256SUMS gives, so nothing was installed"
  (cd "$work" && tar -xzf "$name.tar.gz")
  version=$("$work/$name/$program" --version) ||
    fail 4 "the binary does not run here (on Linux it needs glibc 2.28 or later): build jev-run with cargo"
  mv -f "$work/$name/$program" "$folder/$program"

  echo "Installed $version in $folder"
  case :$PATH: in *:"$folder":*) ;; *) echo "That folder is not on your PATH yet." ;; esac
}

main
