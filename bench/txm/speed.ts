// Each TXM recipe beside plain `extract`, on the shared JATS articles, with one worker.
import { execFileSync } from "node:child_process";
import { BINARY, printTable, scratchPath, sharedData } from "../support.js";
import { machine } from "../timing.js";

const articles = process.argv.length > 2 ? process.argv.slice(2) : [sharedData("jats")];

function cpuSeconds(...command: string[]): number {
  const args = [BINARY, ...command, ...articles, "--workers", "1", "--out", scratchPath("recipe.out")];
  const timed = 'TIMEFORMAT="%U %S"; { time "$@" 2>/dev/null; } 2>&1';
  const [user, system] = execFileSync("bash", ["-c", timed, "-", process.execPath, ...args], {
    encoding: "utf8",
  }).split(" ");
  return Number(user) + Number(system);
}

const plain = cpuSeconds("extract");
const rows = [["extract"], ["run", "ppi"], ["run", "tissue-expression"]].map((command, index) => {
  const seconds = index === 0 ? plain : cpuSeconds(...command);
  return [`\`${command.join(" ")}\``, seconds.toFixed(1), (plain / seconds).toFixed(2)];
});
printTable(["Command", "CPU seconds", "Speed against extract"], rows);
console.log(machine());
