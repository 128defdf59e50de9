// The words of the entity types for which there is no corpus to learn from.

/** Whole words or phrases, in any case. A space also stands for a hyphen. */
function anyOf(patterns: string[]): RegExp {
  const choices = patterns.map((pattern) => pattern.replaceAll(" ?", "[-‐–\\s]?").replaceAll(" ", "[-‐–\\s]"));
  return new RegExp(`\\b(?:${choices.join("|")})(?![a-z])`, "gi");
}

/** Methods that show an interaction. */
export const INTERACTION_METHODS = anyOf([
  "(?:yeast |mammalian |bacterial )?(?:two|2|three) hybrid",
  "(?:co ?)?immuno ?precipitat(?:ions?|ed|es?|ing)",
  "co ?(?:precipitat|purif(?:icat|i)|sediment|fractionat|elut)(?:ions?|ed|es?)",
  "co ?IPs?|Y2H|BiFC|[BF]RET|SPR|ITC|EMSAs?|ChIP(?: seq)?|NMR|BioID",
  "(?:GST )?pull(?:ed)? ?downs?",
  "(?:tandem )?affinity (?:purification|chromatography)",
  "far western(?: blot(?:s|ting)?)?",
  "(?:in vitro )?(?:binding|kinase|overlay|ubiquitination|proximity ligation) (?:assays?|experiments?|studies)",
  "surface plasmon resonance|isothermal titration calorimetry|phage display|biolayer interferometry",
  "(?:fluorescence|F[öo]rster|bioluminescence) resonance energy transfer",
  "bimolecular fluorescence complementation|fluorescence (?:polari[sz]ation|anisotropy)",
  "(?:X ray )?crystallography|(?:co ?)?crystal structures?|cryo ?(?:EM|electron microscopy)",
  "gel filtration|size exclusion chromatography|(?:analytical )?ultracentrifugation|(?:chemical )?cross ?linking(?! protein)",
  "(?:electrophoretic )?mobility shift(?: assays?)?|gel (?:shift|retardation)(?: assays?)?",
]);

/** Methods that show that a molecule is there. */
export const DETECTION_METHODS = anyOf([
  "(?:western|northern|southern|dot) ?(?:blot(?:s|ting|ted)?|analys[ie]s|hybridi[sz]ation)",
  "immuno ?(?:blot(?:s|ting|ted)?|(?:histo|cyto)chemi(?:stry|cal(?:ly)?)|stain(?:ing|ed|s)?|fluorescen(?:ce|t)|label?ling|gold)",
  "(?:(?:semi ?)?quantitative |real time )*(?:q?RT ?q?|q)?PCR|polymerase chain reaction",
  "(?:whole mount |fluorescen(?:ce|t) )?in situ hybridi[sz]ations?",
  "(?:RNase|ribonuclease) protection(?: assays?)?",
  "(?:sc|sn|single cell )?RNA ?seq(?:uencing)?|microarrays?",
  "flow cytometr(?:y|ic)|FACS|ELISAs?|IHC|SDS PAGE|autoradiography|mass spectrometry|(?:LC )?MS/MS|MALDI(?: TOF)?",
  "(?:confocal|electron|fluorescence|light) microscopy",
  "(?:X gal|lacZ|β gal(?:actosidase)?|beta gal(?:actosidase)?|silver|Coomassie|antibody) staining",
  "(?:luciferase|reporter(?: gene)?) assays?",
]);

const MODIFIED =
  "phosphoryl|acetyl|methyl|glycosyl|ubiquit(?:in|yl|inyl)|sumoyl|neddyl|hydroxyl|palmitoyl|myristoyl|farnesyl|prenyl|nitrosyl|ribosyl|GlcNAcyl";
export const MODIFICATIONS = anyOf([
  `(?<!(?:DNA|CpG|promoter|oxidative) )(?:(?:de|auto|trans|hyper|hypo|un|non|poly|mono|di|tri) ?)?(?:${MODIFIED})at(?:ions?|e[ds]?|ing)`,
  "phospho(?=-)",
]);

export const STAGES = anyOf([
  "(?:embryonic|post ?natal|gestational?) (?:days?|weeks?) [EP]?\\d+(?:\\.\\d)?",
  "\\d+(?:\\.\\d)? ?(?:dpc|d\\.p\\.c|dpf|hpf|days post ?(?:coitum|fertili[sz]ation)|(?:days|weeks|months) of (?:age|gestation))",
  "(?:\\d+|one|two|three|four|six|eight) (?:(?:day|week|month) old|(?:cell|somite) stage)",
  "(?:first|second|third) (?:instar|trimester)",
  "adult(?:s|hood)?|fo?et(?:al|us(?:es)?)|neonat(?:al|es?)|newborns?|(?:post|pre|peri) ?natal|juveniles?|larva[el]?|pupa[el]?",
  "embryo(?:s|genesis)|embryo|embryonic(?! (?:stem|fibro|kidney|leth))|gastrula(?:tion)?|blastula|blastocysts?|morula|neurula|puberty",
]);
/** Only with a capital, and `P` only after a word of time. */
export const STAGE_CODES =
  /\b(?:E\d{1,2}\.\d{1,2}|(?<=\b(?:at|by|from|until|and|to|day) )(?:E(?:[89]|1\d)|P(?:\d|[1-3]\d)))\b(?![-.]\w)/g;

export const INTERACTION_WORDS = anyOf([
  "interact(?:ions?|s|ed|ing|ors?)?|binds?|binding(?! (?:domain|protein|site|consensus|motif|region))|bound|associat(?:ions?|e[ds]?|ing)|complex(?:e[ds])?",
  "(?:hetero|homo)?(?:di|oligo)meri[sz](?:ation|e[ds]?)|(?:hetero|homo)dimers?",
  "recruit(?:s|ed|ing|ment)?|ligands?|receptors? for|substrates?|partners?|affinity(?! (?:puri|chrom))|dissociat(?:ion|e[ds]?)|cleav(?:e[ds]?|age)",
  "(?:co ?)?(?:immuno ?)?precipitate[ds]?|co ?purifie[ds]|co ?locali[sz](?:ation|e[ds]?)|pull(?:ed|s) down",
  // Not as an adjective: "phosphorylated Akt".
  `(?:de|auto|trans|poly|mono)?(?:${MODIFIED})at(?:ions?|es?|ing|(?<!(?:with|to|of|and|the|only) \\w+)ed)`,
]);

export const LEVEL_WORDS = anyOf([
  "(?:very )?(?:high|strong|weak|low|faint|abundant|moderate|robust|intense|prominent)(?:ly|er|est)?",
  "barely|predominantly|enriched|elevated|increased|decreased|reduced|absent|undetectable|ubiquitous(?:ly)?",
  "(?:up|down) ?regulat(?:ed|ion)|over ?express(?:ed|ion)",
]);

export const CELL_LINES =
  /\b(?:HeLa|HEK[- ]?293T?|293T?(?= cell)|COS(?:-?[17]|(?= cell))|Cos-?[17]|CHO|(?:NIH[- ]?)?3T3(?:-L1)?|Jurkat|MCF-?(?:7|10A)|U-?2[- ]?OS|Hep-?G2|Sf-?(?:9|21)|A549|HCT-?116|K562|PC-?12|C2C12|MDCK|SH-SY5Y|MDA-MB-\d+|THP-1|RAW ?264\.7|Caco-2|HL-?60|U-?937|H1299|LNCaP|Saos-?2|Vero)\b/g;
