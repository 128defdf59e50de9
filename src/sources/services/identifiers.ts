export const isPmid = (id: string): boolean => /^[1-9]\d{0,8}$/.test(id);
export const isPmcid = (id: string): boolean => /^PMC[1-9]\d{0,8}$/.test(id);
/** Without the characters that would end a quotation in a query. */
export const isDoi = (id: string): boolean => /^10\.\d{4,9}(?:\.\d+)*\/[^\s"\\\p{Cc}]{1,300}$/u.test(id);

const LABEL = /^(?:pmid|pmcid|doi):?\s*/i;
const DOI_ADDRESS = /^(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\//i;
const NCBI_ADDRESS =
  /^(?:https?:\/\/)?(?:pubmed\.ncbi\.nlm\.nih\.gov|(?:pmc|www)\.ncbi\.nlm\.nih\.gov\/(?:pubmed|(?:pmc\/)?articles))\/(\w+)\/?(?:[?#].*)?$/i;

function decodedPath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A PMID, PMCID or DOI in its one spelling, from the ways in which people write and link them. */
export function normalIdentifier(written: string): string | undefined {
  const bare = written.trim().replace(LABEL, "");
  const doi = (DOI_ADDRESS.test(bare) ? decodedPath(bare.replace(DOI_ADDRESS, "")) : bare).toLowerCase();
  if (isDoi(doi)) return doi;
  // ".0" is a spreadsheet's, and ".2" after a PMCID a version.
  const id = (NCBI_ADDRESS.exec(bare)?.[1] ?? bare).toUpperCase().replace(/^(\d+)\.0+$|^(PMC\d+)\.\d+$/, "$1$2");
  if (isPmid(id) && /^\s*pmcid/i.test(written)) return `PMC${id}`;
  return isPmid(id) || isPmcid(id) ? id : undefined;
}

export function notAnIdentifier(written: string): string {
  return `${JSON.stringify(written.slice(0, 80))} is not a PMID, PMCID or DOI`;
}
