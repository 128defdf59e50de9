#!/usr/bin/env bash
# Rebuilds a model from the shared corpora, after those that it starts from: train-model.sh NAME [train options]
# Shipped models go to models/, the others to .cache/models. Run it again to resume. Each takes one core.
set -euo pipefail
cd "$(dirname "$0")/.."
name=${1:?name the model}
shift
data=.cache/data
built=.cache/models
bash scripts/unpack-shared.sh ge09 ge13 epi11 id11 rel11 cg13 pc13 cp17 amia bc2gm nlm-gene gnormplus

litmill() { node "${LITMILL_BIN:-dist/src/cli/main.js}" "$@"; }
need() { for step in "$@"; do [ -e "$built/$step/model.json" ] || bash scripts/train-model.sh "$step"; done; }
# Models hand their weights on, so each keeps clear of the scoring sets of all.
scoring=(--exclude=$data/{{ge09,ge13,epi11,id11,cg13,pc13,cp17}/devel,amia/test})
place=(--out "$built/$name")
[ -e "models/$name/about.json" ] && place=(--out "models/$name" --about "models/$name/about.json")
train() { litmill train "${place[@]}" --vectors models/vectors.safetensors --link-vectors "$@"; }
tune_from() { need "$1" && train --init "$built/$1" --read-names "${scoring[@]}" "${@:2}"; }
tune() { tune_from base "$@"; }
tag() { need proteins-wide && train --kind entities --init $built/proteins-wide "${scoring[@]}" --validation 0 --dropout 0.25 "$@"; }
unlabelled() {
  [ -e $built/$1.jsonl ] && return
  local taggers
  case $1 in
  genia | proteins) need proteins-wide; taggers=($built/proteins-wide) ;;
  cp17) need cp17-entities; taggers=($built/cp17-entities) ;;
  infections) taggers=(proteins infection-entities) ;;
  pathways) taggers=(pathway-entities) ;;
  esac
  bash scripts/unlabelled-text.sh "$1" "${taggers[@]}" >$built/$1.part
  mv $built/$1.{part,jsonl}
}
script() { node "$(dirname "${LITMILL_BIN:-dist/src/cli/main.js}")/../../scripts/$1.js" "${@:2}"; }
join() { need "${@:2}" && script join-models "$1" $(printf "$built/%s " "${@:2}"); }
# distil CORPUS TEXT: NAME-first goes on to imitate its ensemble with NAME-second, on the corpus and on unlabelled text.
distil() {
  join $built/$name-teacher $name-{first,second}
  unlabelled $2
  tune_from $name-first $data/$1/train --teacher $built/$name-teacher --unlabelled $built/$2.jsonl \
    --auxiliary-share 0.5 --validation 0 --batch 48 "${@:3}"
}
genia=($data/{ge09,ge13}/train --ignore Anaphora,Coreference)
proteins=(
  $data/{ge09,ge13,epi11,id11}/train --kind entities
  --ignore Organism,Chemical,Two-component-system,Regulon-operon,Cell,DomainMotif,ChromosomeLocation
  --auxiliary=$data/{bc2gm/train,nlm-gene/NLMgene_Train.PubTator,gnormplus/GNormPlus_Train.PubTator}
  --exclude=$data/{{ge09,ge13,epi11,id11}/devel,bc2gm/test,nlm-gene/NLMgene_Test.PubTator,gnormplus/GNormPlus_Test.PubTator}
)

case $name in
proteins-wide) train "${proteins[@]}" --auxiliary-share 0.5 --validation 0.05 --epochs 13 --dropout 0.25 "$@" ;;
proteins)
  need proteins-wide
  unlabelled proteins
  train "${proteins[@]}" --init $built/proteins-wide --auxiliary $built/proteins.jsonl --layers 1 --units 64 \
    --auxiliary-share 0.6 --validation 0 --epochs 5 --batch 96 --dropout 0.15 "$@"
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
  unlabelled genia
  train "${genia[@]}" "${scoring[@]}" --init $built/genia-tuned --teacher $built/genia-teacher \
    --unlabelled $built/genia.jsonl --auxiliary-share 0.5 --validation 0 --epochs 10 --batch 64 --rate 0.003 "$@"
  ;;
genia-broad) need broad && train "${genia[@]}" --init $built/broad --validation 0 --epochs 10 --rate 0.003 --seed 3 "$@" ;;
genia-ensemble) need genia-broad && script join-models models/$name models/genia $built/genia-broad ;;
epigenetics) tune $data/epi11/train --validation 0 --epochs 10 --rate 0.002 --cross-sentences "$@" ;;
cancer-and-pathways) tune $data/{cg13,pc13}/train --validation 0 --epochs 16 --rate 0.004 "$@" ;;
broad) tune_from cancer-and-pathways $data/{cg13,pc13,id11}/train --validation 0 --epochs 14 --rate 0.004 --dropout 0.25 --seed 2 "$@" ;;
cancer) tune_from broad $data/cg13/train --validation 0 --epochs 5 --rate 0.0015 --dropout 0.25 "$@" ;;
infections-first) tune_from broad $data/id11/train --validation 0 --epochs 6 --rate 0.0015 "$@" ;;
infections-second) tune $data/id11/train --validation 0 --epochs 10 --rate 0.002 "$@" ;;
infections) distil id11 infections --epochs 8 --rate 0.0025 "$@" ;;
parts-first) tune $data/rel11/train --validation 0 --epochs 10 --rate 0.003 "$@" ;;
parts-second) tune $data/rel11/train --task rel11 --validation 0.08 --epochs 20 --rate 0.004 --dropout 0.25 "$@" ;;
parts) distil rel11 genia --epochs 8 --rate 0.003 "$@" ;;
pathways-first) tune_from cancer-and-pathways $data/pc13/train --validation 0 --epochs 5 --rate 0.0015 "$@" ;;
pathways-second) tune_from broad $data/pc13/train --validation 0 --epochs 5 --rate 0.0015 --dropout 0.25 "$@" ;;
pathways) distil pc13 pathways --epochs 6 --rate 0.0025 "$@" ;;
cp17-first) tune $data/cp17/train --validation 0 --epochs 16 --rate 0.004 "$@" ;;
cp17-second) tune_from broad $data/cp17/train --task cp17 --validation 0.06 --epochs 20 --rate 0.004 --dropout 0.35 "$@" ;;
cp17-entities) tag $data/cp17/train --epochs 4 --rate 0.003 "$@" ;;
cp17) distil cp17 cp17 --epochs 8 --rate 0.003 "$@" ;;
amia) tune_from broad $data/amia/train --task amia --validation 0 --epochs 20 --batch 16 --rate 0.002 "$@" ;;
infection-entities) tag $data/id11/train --ignore Protein --epochs 6 --rate 0.003 "$@" ;;
cancer-entities) tag $data/cg13/train --epochs 14 "$@" ;;
pathway-entities) tag $data/pc13/train --epochs 10 --rate 0.003 "$@" ;;
txm-entities)
  script txm/entity-corpora
  train $data/txm/{bc5cdr,ncbi-disease,anatem,jnlpba,linnaeus,nlm-gene,gnormplus}-train.jsonl --kind entities \
    --auxiliary=$data/txm/{jnlpba-more,linnaeus-more,biored-train}.jsonl $data/txm/tmvar3-train.jsonl \
    --exclude=$data/txm/{bc5cdr,ncbi-disease,anatem,jnlpba,linnaeus,nlm-gene,gnormplus,tmvar3,genia-term,craft-chebi}-test.jsonl \
    --auxiliary-share 0.4 --validation 0.04 --epochs 16 --batch 64 --rate 0.006 --dropout 0.25 "$@"
  ;;
ppi)
  script txm/relation-corpora
  tune $data/txm/{ge09,ge13,epi11,id11,pc13,cg13}-pairs.jsonl --auxiliary $data/txm/biored-pairs.jsonl \
    --exclude=$data/txm/{aimed,bioinfer,hprd50,iepa,lll}.jsonl --undirected PPI,Regulation \
    --validation 0 --epochs 8 --rate 0.003 "$@"
  ;;
*)
  echo "No recipe for $name: docs/models.md lists them." >&2
  exit 2
  ;;
esac
