/** The term lists of Alex et al. (2008), "The ITI TXM Corpora", section 3. Its three word stems are prefixes here. */
export const PRESETS = {
  ppi: [
    "bind*",
    "complex*",
    "interact*",
    "apoptosis",
    "ubiquitination",
    "mitosis",
    '"nuclear envelope"',
    '"cell cycle"',
    "phosphorylation",
    "glycosylation",
    '"signal transduction"',
    '"nuclear receptors"',
  ].join(" OR "),
  te: [
    '"Gene Expression Regulation"[mesh]',
    "development",
    '"Signal Transduction"[mesh]',
    '"Protein Biosynthesis"[mesh]',
    '"Cell Differentiation"[mesh]',
    "apoptosis",
    "mitosis",
    '"cell cycle"',
    "phosphorylation",
  ].join(" OR "),
};

/** Full text and citations that are not yet indexed have no such publication type, so the title counts too. */
export const CLINICAL_TRIAL = [
  "Clinical Trial*[pt]",
  "Controlled Clinical Trial[pt]",
  "Randomized Controlled Trial[pt]",
  "Pragmatic Clinical Trial[pt]",
  "Adaptive Clinical Trial[pt]",
  "Equivalence Trial[pt]",
  "(trial[ti] AND (clinical[ti] OR randomi*[ti] OR controlled[ti] OR placebo[ti] OR phase[ti]))",
].join(" OR ");
