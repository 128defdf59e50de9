#!/usr/bin/env bash
# One cell of the paper's Table 2: experiment.sh CORPUS ARCHITECTURE [further train options]
# Trains on the corpus's train set and scores, entities given, on its devel set (AMIA: its test sets).
# Run it again to resume. NAME sets the run's folder under .cache/experiments.
set -euo pipefail
cd "$(dirname "$0")/.."
corpus=${1:?name the corpus: ge09 ge11 ge13 epi11 id11 rel11 cg13 pc13 cp17 amia}
architecture=${2:?name the architecture}
shift 2

litmill() { node "${LITMILL_BIN:-dist/src/cli/main.js}" "$@"; }
bash scripts/unpack-shared.sh "$corpus"
scoring=.cache/data/$corpus/$([ "$corpus" = amia ] && echo test || echo devel)
run=.cache/experiments/${NAME:-$corpus-$architecture}
# The paper holds out about 30% of AMIA's training set.
validation=$([ "$corpus" = amia ] && echo 0.3 || echo 0.1)

if [ ! -e "$run/model.json" ]; then
  time litmill train ".cache/data/$corpus/train" --architecture "$architecture" --task "$corpus" --exclude "$scoring" \
    --ignore Anaphora,Coreference --validation "$validation" --out "$run" "$@"
fi
litmill extract "$scoring" --given-entities --model "$run" --out "$run.jsonl"
litmill evaluate "$scoring" "$run.jsonl" --task "$corpus" --bootstrap
