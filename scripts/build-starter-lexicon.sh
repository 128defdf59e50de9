#!/usr/bin/env bash
# Rebuilds lexicons/*.lexicon from two packages of Debian 12: build-starter-lexicon.sh [OUTPUT FOLDER]
# Needs apt-get, dpkg-deb, sqlite3 and `npm run build`.
set -euo pipefail
cd "$(dirname "$0")/.."
out=${1:-lexicons}
work=.cache/debian
mkdir -p "$work"

# unpack PACKAGE VERSION PATTERN...
unpack() {
  [ -f "$work/$1.unpacked" ] && return
  (cd "$work" && apt-get download "$1=$2")
  dpkg-deb --fsys-tarfile "$work/$1_$2_all.deb" | tar -x -C "$work" --wildcards "${@:3}"
  touch "$work/$1.unpacked"
}
unpack emboss-data 6.6.0+dfsg-12 '*/TAXONOMY/*' '*/chebi.obo'
unpack r-bioc-org.hs.eg.db 3.16.0-1 '*.sqlite'
emboss=$work/usr/share/EMBOSS/data

# The R package holds NCBI's tables in another shape. table NAME QUERY writes one back as NCBI has it.
table() {
  sqlite3 -readonly -header -separator $'\t' "$work/usr/lib/R/site-library/org.Hs.eg.db/extdata/org.Hs.eg.sqlite" \
    "$2" >"$work/$1"
}
table gene_info "
  SELECT 9606 AS tax_id, gene_id AS GeneID, symbol AS Symbol, gene_name AS description, gene_type AS type_of_gene,
    (SELECT group_concat(alias_symbol, '|') FROM alias WHERE alias._id = genes._id) AS Synonyms,
    (SELECT min(cytogenetic_location) FROM cytogenetic_locations AS bands WHERE bands._id = genes._id) AS map_location
  FROM genes JOIN gene_info USING (_id) JOIN genetype USING (_id) ORDER BY _id"
table gene2refseq "
  SELECT 9606 AS tax_id, gene_id AS GeneID,
    iif(accession GLOB '?[MR]_*', accession, '-') AS 'RNA_nucleotide_accession.version',
    iif(accession GLOB '?P_*', accession, '-') AS 'protein_accession.version'
  FROM genes JOIN refseq USING (_id) ORDER BY _id"
table gene2pubmed "
  SELECT 9606 AS tax_id, gene_id AS GeneID, pubmed_id AS PubMed_ID
  FROM genes JOIN pubmed USING (_id) JOIN genetype USING (_id) WHERE gene_type != 'biological-region' ORDER BY _id"

build() { node dist/src/cli/main.js lexicon build "$@"; }
build "$work"/{gene_info,gene2refseq,gene2pubmed} --out "$out/starter-genes.lexicon" --licence Artistic-2.0 \
  --credit "NCBI Gene of 2022-09-12, from org.Hs.eg.db 3.16.0 by Marc Carlson"
build "$emboss"/TAXONOMY/{names,nodes}.dmp --out "$out/taxonomy.lexicon" --licence "CC BY 3.0" \
  --credit "NCBI Taxonomy, U.S. National Library of Medicine, from EMBOSS 6.6.0"
build "$emboss/OBO/chebi.obo" --out "$out/chebi.lexicon" --licence "CC BY 3.0" \
  --credit "ChEBI release 105, EMBL-EBI, from EMBOSS 6.6.0"
