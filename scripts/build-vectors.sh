#!/usr/bin/env bash
# Rebuilds models/vectors from the shared text with Debian's fasttext (about 25 minutes on two cores).
# Its threads race, so no two runs give the same vectors: every shipped model must then be trained again.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/unpack-shared.sh abstracts sentences craft ge13 epi11 id11 cg13 pc13
work=.cache/vectors
mkdir -p "$work"

# Shuffled, because fastText reads in order and would end on whichever source came last.
(cd .cache/data && find abstracts sentences craft {ge13,epi11,id11,cg13,pc13}/train -name '*.txt' -print0 | sort -z | xargs -0 awk 1) |
  node dist/scripts/word-forms.js |
  shuf --random-source=.cache/data/abstracts/elife-paragraphs.txt >"$work/forms.txt"

fasttext skipgram -input "$work/forms.txt" -output "$work/skipgram" \
  -dim 100 -ws 3 -minCount 3 -minn 5 -maxn 5 -bucket 500000 -neg 5 -epoch 7 -thread 2
node dist/scripts/pack-vectors.js "$work/skipgram.vec" models/vectors.safetensors
