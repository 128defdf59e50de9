// What the reader and the writer of TXM XML agree on.

export const TXM_FORMAT = 1;

/** Listing 3 spells a relation's type in lower case, and the paper's text in capitals. */
export const RELATION_TYPES = ["PPI", "TE", "FRAG", "CHILD-PARENT"];
/** The properties that are XML attributes. Any other is a `<property>` element. */
export const PROPERTIES = ["IsProven", "IsDirect", "IsPositive"];
export const NORM_SEPARATOR = ";";

/** Fields of the record that are kept as XML attributes, under these names. */
export const ENTITY_FIELDS = {
  species: "species",
  source: "source",
  normSource: "norm-source",
  speciesSource: "species-source",
  note: "note",
} as const;
export const RELATION_FIELDS = { source: "source", propertySource: "property-source", note: "note" } as const;
