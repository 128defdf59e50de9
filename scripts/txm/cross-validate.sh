#!/usr/bin/env bash
# Ten-fold cross-validation by document, with entities given: cross-validate.sh aimed|bioinfer|hprd50|iepa|lll [train options]
# Each fold's model starts from ppi. Run it again to resume.
set -euo pipefail
cd "$(dirname "$0")/../.."
corpus=.cache/data/txm/${1:?name the corpus}.jsonl
run=.cache/experiments/${NAME:-$1}-folds
shift
litmill() { node "${LITMILL_BIN:-dist/src/cli/main.js}" "$@"; }
[ -e "$corpus" ] || node dist/scripts/txm/relation-corpora.js
litmill split "$corpus" --folds 10 --out "$run" 2>/dev/null

for fold in {1..10}; do
  [ -e "$run/found-$fold.jsonl" ] && continue
  for other in {1..10}; do [ "$other" = "$fold" ] || cat "$run/fold-$other.jsonl"; done >"$run/train.jsonl"
  litmill train "$run/train.jsonl" --exclude "$run/fold-$fold.jsonl" --init ppi --read-names --undirected PPI \
    --validation 0 --epochs 8 --batch 16 --rate 0.002 --vectors models/vectors.safetensors --link-vectors --out "$run/model" "$@"
  litmill extract "$run/fold-$fold.jsonl" --given-entities --model "$run/model" --workers 1 --out "$run/found-$fold.jsonl"
done
cat "$run"/found-*.jsonl | litmill evaluate "$corpus" --task relations --mode unordered --bootstrap
