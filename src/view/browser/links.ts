import { splitIdentifier } from "../../document/identifiers.js";
import type { Citation } from "../../store/citation.js";
import { type Child, html } from "./dom.js";

const NCBI = "https://www.ncbi.nlm.nih.gov";

/** Each address is fixed up to the accession, so a record cannot choose where a link leads. */
const DATABASES = new Map<string, (accession: string) => string>(
  Object.entries({
    gene: (id: string) => `${NCBI}/gene/${id}`,
    refseq: (id: string) => `${NCBI}/${/^.P_/i.test(id) ? "protein" : "nuccore"}/${id}`,
    ncbitaxon: (id: string) => `${NCBI}/Taxonomy/Browser/wwwtax.cgi?id=${id}`,
    chebi: (id: string) => `https://www.ebi.ac.uk/chebi/searchId.do?chebiId=CHEBI:${id.replace(/^chebi%3A/i, "")}`,
    mesh: (id: string) => `https://meshb.nlm.nih.gov/record/ui?ui=${id}`,
    uniprot: (id: string) => `https://www.uniprot.org/uniprotkb/${id}`,
    omim: (id: string) => `https://omim.org/entry/${id}`,
  }),
);

const encoded = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, ""));

function outward(href: string, label: string): HTMLElement {
  return html("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

export function identifierLink(id: string): Child {
  // The mark "(gen)" may follow the accession.
  const [database, accession] = splitIdentifier(id.split(" ")[0]);
  if (accession === "") return `${database}: none found`;
  const address = DATABASES.get(database.toLowerCase());
  return address ? outward(address(encoded(accession)), id) : id;
}

export function paperLinks({ pmid, pmcid, doi }: Citation): Child[] {
  return [
    pmid && outward(`https://pubmed.ncbi.nlm.nih.gov/${encoded(pmid)}/`, `PMID ${pmid}`),
    pmcid && outward(`https://pmc.ncbi.nlm.nih.gov/articles/${encoded(pmcid)}/`, pmcid),
    doi && outward(`https://doi.org/${doi.split("/").map(encoded).join("/")}`, "DOI"),
  ];
}
