#!/usr/bin/env bash
# Prints, as JSON Lines with its entities tagged, the text on which a model imitates its teacher: unlabelled-text.sh MODEL TAGGER...
# The trainer's --exclude drops whatever else overlaps a scoring set.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/unpack-shared.sh sentences abstracts ge09 epi11 cg13 pc13 cp17
data=.cache/data
texts=$(mktemp -d)
trap 'rm -rf "$texts"' EXIT

# paragraphs PATTERN COUNT: paragraphs of full papers on a subject, ten to a document.
paragraphs() {
  grep -E "$1" $data/abstracts/elife-{abstracts,paragraphs}.txt --no-filename |
    sed -n "1,$2p" | split --lines 10 --additional-suffix .txt - "$texts/elife-"
}
abstracts() { split --lines 1 --suffix-length 3 --additional-suffix .txt - "$texts/abstract-"; }

taggers=("${@:2}")
case ${1:?name the model} in
genia | proteins)
  # The GENIA abstracts that are in no split of the event corpora.
  for file in $data/sentences/genia/*/*.txt; do
    compgen -G "$data/ge09/*/${file##*/}" >/dev/null || cp "$file" "$texts"
  done
  paragraphs 'NF-?(κ|kappa)B|cytokine|interleukin|\bIL-[0-9]|\b[TB] cells|macrophage|STAT[0-9]|TNF|IFN|TGF|phosphorylates' 3000
  corpora=($data/{cg13,pc13,cp17}/train)
  if [ "$1" = genia ]; then
    corpora+=($data/epi11/train)
  else
    # A tagger also needs names from all of biology.
    abstracts <$data/abstracts/elife-abstracts.txt
  fi
  ;;
pathways)
  corpora=($data/{cg13,epi11}/train $(grep -lEi 'pathway|kinase|phosphoryl' $data/ge09/train/*.txt))
  ;;
infections)
  paragraphs 'two-component|virulence|regulon|operon|biofilm|Salmonella|Mycobacterium|Streptococcus|Pseudomonas|E\. coli|subtilis' 2000
  corpora=($data/ge13/train)
  ;;
cp17)
  grep -Ei 'inhibitor|agonist|substrate|metaboli[sz]|microM' $data/abstracts/pubmed-{ner-corpora,ppi-mutation}.txt --no-filename | abstracts
  paragraphs 'inhibitor|agonist' 1000
  corpora=($data/{cg13,pc13}/train)
  ;;
esac
node "${LITMILL_BIN:-dist/src/cli/main.js}" extract "${taggers[@]/#/--model=}" --workers 1 "$texts" "${corpora[@]}"
