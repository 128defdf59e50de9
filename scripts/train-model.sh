#!/usr/bin/env bash
# Rebuilds a model from the shared corpora, after those that it starts from: train-model.sh NAME [train options]
# Shipped models go to models/, the others to .cache/models. Run it again to resume. Each takes one core.
set -euo pipefail
cd "$(dirname "$0")/.."
name=${1:?name the model}
shift
data=.cache/data
built=.cache/models
bash scripts/unpack-shared.sh ge09 ge13 epi11 id11 rel11 cg13 pc13 cp17 amia

litmill() { node "${LITMILL_BIN:-dist/src/cli/main.js}" "$@"; }
need() { for step in "$@"; do [ -e "$built/$step/model.json" ] || bash scripts/train-model.sh "$step"; done; }
# Models hand their weights on, so each keeps clear of the scoring sets of all.
scoring=(--exclude=$data/{{ge09,ge13,epi11,id11,cg13,pc13,cp17}/devel,amia/test})
place=(--out "$built/$name")
[ -e "models/$name/about.json" ] && place=(--out "models/$name" --about "models/$name/about.json")
train() { litmill train "${place[@]}" --vectors models/vectors.safetensors --link-vectors "$@"; }
tune() { need base && train --init $built/base --read-names "${scoring[@]}" "$@"; }
tag() { train --kind entities --init proteins "${scoring[@]}" --validation 0 --dropout 0.25 "$@"; }
join() { need "${@:2}" && node "$(dirname "${LITMILL_BIN:-dist/src/cli/main.js}")/../../scripts/join-models.js" "$1" $(printf "$built/%s " "${@:2}"); }
genia=($data/{ge09,ge13}/train --ignore Anaphora,Coreference)

case $name in
proteins)
  bash scripts/unpack-shared.sh bc2gm nlm-gene gnormplus
  train $data/{ge09,ge13,epi11,id11}/train --kind entities \
    --ignore Organism,Chemical,Two-component-system,Regulon-operon,Cell,DomainMotif,ChromosomeLocation \
    --auxiliary=$data/{bc2gm/train,nlm-gene/NLMgene_Train.PubTator,gnormplus/GNormPlus_Train.PubTator} \
    --exclude=$data/{{ge09,ge13,epi11,id11}/devel,bc2gm/test,nlm-gene/NLMgene_Test.PubTator,gnormplus/GNormPlus_Test.PubTator} \
    --auxiliary-share 0.5 --validation 0.05 --epochs 13 --dropout 0.25 "$@"
  ;;
base)
  train "${genia[@]}" $data/{epi11,id11}/train "${scoring[@]}" --read-names --validation 0 \
    --epochs 18 --batch 64 --rate 0.005 --seed 2 "$@"
  ;;
genia-alone) train "${genia[@]}" --validation 0 --epochs 40 "$@" ;;
genia-tuned) need base && train "${genia[@]}" --init $built/base --validation 0 --epochs 5 --rate 0.002 "$@" ;;
genia-teacher) join $built/$name genia-alone genia-tuned ;;
genia)
  need genia-teacher
  [ -e $built/unlabelled.jsonl ] || { bash scripts/unlabelled-text.sh >$built/unlabelled.part && mv $built/unlabelled.{part,jsonl}; }
  train "${genia[@]}" "${scoring[@]}" --init $built/genia-tuned --teacher $built/genia-teacher \
    --unlabelled $built/unlabelled.jsonl --auxiliary-share 0.5 --validation 0 --epochs 10 --batch 64 --rate 0.003 "$@"
  ;;
epigenetics) tune $data/epi11/train --validation 0 --epochs 10 --rate 0.002 "$@" ;;
infections) tune $data/id11/train --validation 0 --epochs 10 --rate 0.002 "$@" ;;
parts) tune $data/rel11/train --validation 0 --epochs 10 --rate 0.003 "$@" ;;
infection-entities) tag $data/id11/train --ignore Protein --epochs 6 --rate 0.003 "$@" ;;
cancer-entities) tag $data/cg13/train --epochs 14 "$@" ;;
pathway-entities) tag $data/pc13/train --epochs 10 --rate 0.003 "$@" ;;
*)
  echo "No recipe for $name: docs/models.md lists them." >&2
  exit 2
  ;;
esac
