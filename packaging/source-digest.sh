#!/usr/bin/env bash
# Prints a digest of what the binary is built from. A release carries it, so the action can tell whether that release's
# binary is the one that it would build.
set -euo pipefail
cd "$(dirname "$0")/.."
files=$(find Cargo.toml Cargo.lock src schemas -type f | LC_ALL=C sort)
{ echo "$files"; xargs git hash-object --no-filters <<< "$files"; } | git hash-object --stdin
