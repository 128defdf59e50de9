#!/usr/bin/env bash
# Unpacks the named archives of ../shared/data into .cache/data, once.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p .cache/data
for name in "$@"; do
  [ -d ".cache/data/$name" ] && continue
  # Unpacked aside and renamed, so that a folder that is there is whole.
  aside=$(mktemp -d .cache/unpacking.XXXXXX)
  tar -xzf ../shared/data/*/"$name".tar.gz -C "$aside"
  mv -T "$aside/$name" ".cache/data/$name" || [ -d ".cache/data/$name" ]
  rm -rf "$aside"
done
