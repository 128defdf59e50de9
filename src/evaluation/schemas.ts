import type { EventSchema } from "./rules/event-graph.js";

function each(types: string, roles: string): EventSchema {
  return Object.fromEntries(types.split(/\s+/).map((type) => [type, roles.split(" ")]));
}

const EXPRESSION = "Gene_expression Transcription Protein_catabolism";
const REGULATION = "Regulation Positive_regulation Negative_regulation";

export const GE: EventSchema = {
  ...each(EXPRESSION, "Theme"),
  ...each("Phosphorylation", "Theme Site"),
  ...each("Localization", "Theme AtLoc ToLoc"),
  ...each("Binding", "Theme Site"),
  ...each(REGULATION, "Theme Cause Site CSite"),
};

export const GE13: EventSchema = {
  ...each(EXPRESSION, "Theme"),
  ...each("Localization", "Theme AtLoc ToLoc FromLoc"),
  ...each("Protein_modification Phosphorylation Ubiquitination Acetylation Deacetylation", "Theme Cause Site"),
  ...each("Binding", "Theme Site"),
  ...each(REGULATION, "Theme Cause Site CSite"),
};

export const EPI: EventSchema = {
  ...each(
    `Hydroxylation Dehydroxylation Phosphorylation Dephosphorylation Ubiquitination Deubiquitination
     DNA_methylation DNA_demethylation`,
    "Theme Site",
  ),
  ...each("Glycosylation Deglycosylation", "Theme Site Sidechain"),
  ...each("Acetylation Deacetylation Methylation Demethylation", "Theme Site Contextgene"),
  ...each("Catalysis", "Theme Cause"),
};

export const ID: EventSchema = { ...GE, ...each("Process", "Participant") };

// CG and PC allow their roles on many types, so a role is left out only if the whole task lacks it.
export const CG: EventSchema = each(
  `Development Blood_vessel_development Growth Death Cell_death Cell_proliferation Cell_division
   Cell_differentiation Remodeling Reproduction Mutation Carcinogenesis Cell_transformation Breakdown Metastasis
   Infection Metabolism Synthesis Catabolism Glycolysis Amino_acid_catabolism Gene_expression Transcription
   Translation Protein_processing Acetylation Glycosylation Phosphorylation Ubiquitination Dephosphorylation
   DNA_methylation DNA_demethylation Pathway Binding Dissociation Localization ${REGULATION} Planned_process`,
  "Theme Cause Participant Instrument Site CSite AtLoc ToLoc FromLoc",
);

export const PC: EventSchema = each(
  `Conversion Phosphorylation Dephosphorylation Acetylation Deacetylation Methylation Demethylation Ubiquitination
   Deubiquitination Hydroxylation Dehydroxylation Localization Transport Gene_expression Transcription Translation
   Degradation Activation Inactivation Binding Dissociation Pathway ${REGULATION}`,
  "Theme Cause Participant Product Site AtLoc ToLoc FromLoc",
);

export const REL_TYPES = ["Protein-Component", "Subunit-Complex"];
export const CHEMPROT_GROUPS = ["CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"];
export const AMIA_TYPES = ["Has_Mutation", "Has_Modification", "Component_of"];
