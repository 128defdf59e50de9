import ts from "typescript";
import { packagePath } from "../../src/package-root.js";

const FULL = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

/** The library as its declarations give it to a user: the `lines` of its exports, and the `files` that they need. */
export function declaredApi() {
  const entry = packagePath("dist", "litmill.d.ts");
  const program = ts.createProgram([entry], { strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"] });
  const checker = program.getTypeChecker();
  const isOurs = ({ declarations = [] }) =>
    declarations.every((node) => node.getSourceFile().fileName.startsWith(packagePath("dist")));
  const byName = (symbols) => symbols.toSorted((a, b) => (a.name < b.name ? -1 : 1));

  /** The order of a union depends on what the compiler met first, so each one is spelt out and sorted. */
  function spell(type, flags = FULL) {
    if (!type.isUnion()) return checker.typeToString(type, undefined, flags);
    const parts = type.types.map((part) => spell(part)).filter((part) => part !== "undefined");
    return parts.sort().join(" | ").replace("false | true", "boolean");
  }

  function describe(exported) {
    const symbol = checker.getAliasedSymbol(exported);
    if (symbol.flags & ts.SymbolFlags.Function) return [`${exported.name}: ${spell(checker.getTypeOfSymbol(symbol))}`];
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const members = type.isUnion() || type.getProperty("pipe") ? [] : byName(type.getProperties().filter(isOurs));
    if (members.length === 0) return [`${exported.name} = ${spell(type, FULL | ts.TypeFormatFlags.InTypeAlias)}`];
    return members.map((member) => {
      const mark = member.flags & ts.SymbolFlags.Optional ? "?" : "";
      return `${exported.name}.${member.name}${mark}: ${spell(checker.getTypeOfSymbol(member))}`;
    });
  }

  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  return { lines: byName(exports).flatMap(describe), files: program.getSourceFiles().map(({ fileName }) => fileName) };
}
