// A BioC document as its JSON has it. The XML says the same.

export type Infons = Record<string, string>;

export interface BiocAnnotation {
  id?: string;
  infons: Infons;
  text: string;
  locations: { offset: number; length: number }[];
}

export interface BiocRelation {
  id?: string;
  infons: Infons;
  nodes: { refid: string; role: string }[];
}

export interface Annotated {
  infons: Infons;
  annotations: BiocAnnotation[];
  relations: BiocRelation[];
}

export interface BiocSentence extends Annotated {
  offset: number;
  text: string;
}

export interface BiocPassage extends BiocSentence {
  sentences: BiocSentence[];
}

export interface BiocDocument extends Annotated {
  id: string;
  passages: BiocPassage[];
}

/** Infons of litmill's own, for what BioC has no element for. */
export const OWN = {
  /** On a document that says all there is, so that nothing need be inferred. */
  generator: "generator",
  /** On a passage, the text between it and the one before, unless that is line breaks. */
  precededBy: "preceded_by",
  /** On a document, the white space after its last passage. */
  followedBy: "followed_by",
};
export const GENERATOR = "litmill";
/** Kept in a document's infons as `start-end start-end`, since a passage that has sentences may not have its text. */
export const SPAN_INFONS = ["sentences", "skipped"] as const;
export const TRIGGER_ROLE = "Trigger";
export const EQUIVALENCE_TYPE = "Equiv";
