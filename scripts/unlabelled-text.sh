#!/usr/bin/env bash
# Prints, as JSON Lines with the proteins tagged, the text on which a model imitates its teacher: unlabelled-text.sh genia|proteins
# The trainer's --exclude drops whatever else overlaps a scoring set.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/unpack-shared.sh sentences abstracts ge09 epi11 cg13 pc13 cp17
data=.cache/data
texts=$(mktemp -d)
trap 'rm -rf "$texts"' EXIT

# The GENIA abstracts that are in no split of the event corpora.
for file in $data/sentences/genia/*/*.txt; do
  compgen -G "$data/ge09/*/${file##*/}" >/dev/null || cp "$file" "$texts"
done

# Paragraphs of full papers on GENIA's subjects, ten to a document.
grep -E 'NF-?(κ|kappa)B|cytokine|interleukin|\bIL-[0-9]|\b[TB] cells|macrophage|STAT[0-9]|TNF|IFN|TGF|phosphorylates' \
  $data/abstracts/elife-{abstracts,paragraphs}.txt --no-filename |
  sed -n 1,3000p | split --lines 10 --additional-suffix .txt - "$texts/elife-"

corpora=($data/{cg13,pc13,cp17}/train)
if [ "${1:?name the model}" = genia ]; then
  corpora+=($data/epi11/train)
else
  # A tagger also needs names from all of biology.
  split --lines 1 --suffix-length 3 --additional-suffix .txt $data/abstracts/elife-abstracts.txt "$texts/abstract-"
fi
node "${LITMILL_BIN:-dist/src/cli/main.js}" extract --model .cache/models/proteins-wide --workers 1 "$texts" "${corpora[@]}"
