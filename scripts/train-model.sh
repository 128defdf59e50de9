#!/usr/bin/env bash
# Rebuilds a shipped model from the shared corpora: train-model.sh NAME [further train options]
# Run it again to resume. Each takes one core, so two can run side by side.
set -euo pipefail
cd "$(dirname "$0")/.."
name=${1:?name the model: genia or proteins}
shift
data=.cache/data

train() {
  exec node "${LITMILL_BIN:-dist/src/cli/main.js}" train --out "models/$name" --about "models/$name/about.json" \
    --vectors models/vectors.safetensors --link-vectors "$@"
}

case $name in
genia)
  bash scripts/unpack-shared.sh ge09 ge13
  # The default thresholds were chosen on 8% of these documents, so none need be held out again.
  train $data/ge09/train $data/ge13/train --ignore Anaphora,Coreference --task ge11 --validation 0 --epochs 40 "$@"
  ;;
proteins)
  bash scripts/unpack-shared.sh ge09 ge13 epi11 id11 bc2gm nlm-gene gnormplus
  train $data/{ge09,ge13,epi11,id11}/train --kind entities \
    --ignore Organism,Chemical,Two-component-system,Regulon-operon,Cell,DomainMotif,ChromosomeLocation \
    --auxiliary=$data/{bc2gm/train,nlm-gene/NLMgene_Train.PubTator,gnormplus/GNormPlus_Train.PubTator} \
    --exclude=$data/{{ge09,ge13,epi11,id11}/devel,bc2gm/test,nlm-gene/NLMgene_Test.PubTator,gnormplus/GNormPlus_Test.PubTator} \
    --auxiliary-share 0.5 --validation 0.05 --epochs 13 --dropout 0.25 "$@"
  ;;
*)
  echo "No recipe for $name: choose genia or proteins." >&2
  exit 2
  ;;
esac
