import { createHash } from "node:crypto";

const md5 = (content) => createHash("md5").update(content).digest("hex");

/** Every version but the highest of an article's `versions` has a text that must not be delivered. */
export function pmcBucket({ path, params }, { articles }) {
  const held = articles.filter(({ jats, closed, notInBucket }) => jats && !closed && !notInBucket);
  if (path === "") {
    const folders = held.flatMap(({ pmcid, versions = [1] }) => versions.map((version) => `${pmcid}.${version}/`));
    const prefixes = folders.filter((folder) => folder.startsWith(params.get("prefix"))).sort();
    return (
      `<?xml version="1.0" encoding="UTF-8"?>\n<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">` +
      `<Name>pmc-oa-opendata</Name><Prefix>${params.get("prefix")}</Prefix><IsTruncated>false</IsTruncated>` +
      prefixes.map((prefix) => `<CommonPrefixes><Prefix>${prefix}</Prefix></CommonPrefixes>`).join("") +
      `</ListBucketResult>`
    );
  }
  const [, name, pmcid, version, extension] = /^((PMC\d+)\.(\d+))\/\1\.(json|xml)$/.exec(path) ?? [];
  const article = held.find((article) => article.pmcid === pmcid);
  if (!article) return undefined;
  const xml = Number(version) === Math.max(...(article.versions ?? [1])) ? article.jats : "<article></article>";
  if (extension === "xml") return xml;
  const xml_url = `s3://pmc-oa-opendata/${name}/${name}.xml?md5=${md5(xml)}`;
  return JSON.stringify({
    pmcid,
    version: +version,
    is_retracted: !!article.retracted,
    license_code: "CC BY",
    xml_url,
  });
}

/** `files` maps a path such as `baseline/pubmed26n0001.xml.gz` to its bytes. */
export function pubmedFiles({ path }, { files }) {
  if (path.endsWith("/")) {
    const names = Object.keys(files).flatMap((file) => (file.startsWith(path) ? file.slice(path.length) : []));
    const links = names.flatMap((name) => [name, `${name}.md5`]).map((name) => `<a href="${name}">${name}</a>`);
    return `<html><body><pre>${links.join("\n")}</pre></body></html>`;
  }
  const file = path.replace(/\.md5$/, "");
  if (!files[file]) return undefined;
  return file === path ? files[file] : `MD5(${file.split("/")[1]})= ${md5(files[file])}\n`;
}
