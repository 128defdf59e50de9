const TOKEN = /[()]|(?:"[^"]*"|\[[^\]]*\]|[^\s()])+/g;

/** Makes a predicate of a query, read from left to right as both services do. `term` makes one of a single term. */
export function compileQuery(query, term) {
  const tokens = query.match(TOKEN) ?? [];
  function sequence() {
    let test;
    let operator = "AND";
    while (tokens.length > 0) {
      const token = tokens.shift();
      if (token === ")") break;
      if (["AND", "OR", "NOT"].includes(token)) {
        operator = token;
        continue;
      }
      const [left, right] = [test, token === "(" ? sequence() : term(token)];
      if (!left) test = right;
      else if (operator === "OR") test = (article) => left(article) || right(article);
      else if (operator === "NOT") test = (article) => left(article) && !right(article);
      else test = (article) => left(article) && right(article);
      operator = "AND";
    }
    return test ?? (() => false);
  }
  return sequence();
}

export const unquoted = (text) => text.replaceAll('"', "").toLowerCase();
export const hasWords = (text) => (article) => article.words.includes(unquoted(text));
export const hasDoi = (text) => (article) => article.doi?.toLowerCase() === unquoted(text);
export const newestFirst = (a, b) => b.published[0].localeCompare(a.published[0]);
