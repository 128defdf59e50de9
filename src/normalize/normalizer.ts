import { splitIdentifier, TAXON_PREFIX } from "../document/identifiers.js";
import type { Document, Entity } from "../document/record.js";
import { CATALOGUE } from "../lexicon/catalogue.js";
import { categoryOf, CHEMICAL, GENE, SPECIES, TISSUE } from "../lexicon/categories.js";
import type { Lexicons } from "../lexicon/lexicons.js";
import { freshIds } from "../model/annotations.js";
import { Glossary } from "../text/abbreviations.js";
import { conceptsNamed } from "./concepts.js";
import { GeneGrounder } from "./genes.js";
import { speciesOf } from "./species-names.js";
import { SpeciesWords } from "./species-words.js";

type Grounding = Pick<Entity, "norms" | "species" | "normSource" | "speciesSource">;
type Warn = (message: string) => void;

/** Table 3 of the ITI TXM paper. Each is also the name under which its lexicon is downloaded. */
const SCHEME_DATABASES = new Map([
  [CHEMICAL, "chebi"],
  [TISSUE, "mesh"],
]);

/** No lexicon has a name nearly so long, and trying the other readings of one takes quadratic time. */
const LONGEST_MENTION = 500;
const asSought = (entity: Entity): Entity => (entity.text.length > LONGEST_MENTION ? { ...entity, text: "" } : entity);

const missing = (what: string, lexicon: string): string =>
  `${what} get no identifiers without a lexicon; to add it: litmill lexicon download ${lexicon}`;

/** The document with identifiers on its entities. A gene of several host species becomes an entity for each. */
export function normalizeDocument(document: Document, lexicons: Lexicons, warn: Warn): Document {
  const { text, entities = [] } = document;
  if (entities.length === 0) return document;
  const glossary = new Glossary(text);
  const species = new SpeciesWords(document, lexicons, glossary);
  const genes = entities.filter(({ type }) => categoryOf(type) === GENE).map(asSought);
  const grounder = genes.length > 0 ? new GeneGrounder(document, genes, species.all, lexicons, glossary) : undefined;

  function groundingsOf(entity: Entity): Grounding[] | undefined {
    const category = categoryOf(entity.type);
    if (category === GENE) return grounder!.ground(entity);
    if (category !== SPECIES) return conceptGroundings(category, entity, lexicons, glossary, warn);
    const { taxon = "", lexicon } = species.named(entity.text, entity.start) ?? {};
    const normSource = lexicon ? `lexicon:${lexicon}` : "rule:species-words";
    return [{ norms: [TAXON_PREFIX + taxon], ...(taxon && { normSource }) }];
  }

  const nextId = freshIds(document);
  // A second run meets the copies that the first one made, and gives each its own species again.
  const copies = new Map<string, number>();
  const keyOf = ({ type, start, end }: Entity): string => `${type} ${start} ${end}`;
  const lastOfKey = new Map(entities.map((entity) => [keyOf(entity), entity]));
  const normalized = entities.flatMap((entity) => {
    const groundings = entity.secondary ? undefined : groundingsOf(asSought(entity));
    if (!groundings) return [entity];
    if (entity.norms?.length && !entity.norms.every((id) => id.endsWith(":")) && entity.normSource === undefined) {
      warn("the input has identifiers of its own, which are replaced");
    }
    const plain = { ...entity };
    for (const field of ["norms", "species", "normSource", "speciesSource"] as const) delete plain[field];
    const place = Math.min(copies.get(keyOf(entity)) ?? 0, groundings.length - 1);
    copies.set(keyOf(entity), place + 1);
    return groundings
      .slice(place, lastOfKey.get(keyOf(entity)) === entity ? undefined : place + 1)
      .map((grounding, index) => ({ ...plain, ...(index > 0 && { id: nextId("T") }), ...grounding }));
  });
  warnOfUnlistedGenes(normalized, lexicons, warn);
  return { ...document, entities: normalized };
}

function conceptGroundings(
  category: string,
  { text, start }: Entity,
  lexicons: Lexicons,
  glossary: Glossary,
  warn: Warn,
): Grounding[] | undefined {
  const [wanted, available] = [SCHEME_DATABASES.get(category), lexicons.databases(category)];
  if (wanted === undefined && available.length === 0) return undefined;
  if (wanted !== undefined && available.length === 0) warn(missing(`${category}s`, wanted));
  const long = glossary.resolve(text, start)?.long.text;
  const spelt = long === undefined ? [] : conceptsNamed(category, long, lexicons);
  // A defined abbreviation means its long form, whatever else has the same letters.
  const hits =
    spelt.length > 0 || (long !== undefined && text.length < 5) ? spelt : conceptsNamed(category, text, lexicons);
  const isLacking = wanted !== undefined && !hits.some(({ id }) => splitIdentifier(id)[0] === wanted);
  const norms = [...(isLacking ? [`${wanted}:`] : []), ...hits.map(({ id }) => id)];
  const normSource = `lexicon:${[...new Set(hits.map(({ lexicon }) => lexicon))].join()}`;
  return [{ ...(norms.length > 0 && { norms }), ...(hits.length > 0 && { normSource }) }];
}

function warnOfUnlistedGenes(entities: Entity[], lexicons: Lexicons, warn: Warn): void {
  const hosts = new Set(entities.filter(({ speciesSource }) => speciesSource).map(({ species }) => species));
  for (const taxon of lexicons.geneTaxa()) hosts.delete(speciesOf(taxon, lexicons));
  for (const [name, { species }] of Object.entries(CATALOGUE)) {
    if (species && hosts.has(species)) warn(missing(name.replace("-", " "), name));
  }
}
