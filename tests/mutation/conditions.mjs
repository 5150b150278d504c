// Finds each condition in a C++ file that clang-format has laid out: whatever `if` or `?` tests, each side of `&&` and
// `||`, and each comparison.

const token = /\/\/.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|::|->|&&|\|\||[=!<>|&+-]=|\S/g;
const comparisons = ["==", "!=", "<", "<=", ">", ">="];
const ends = [",", ";", ":", "?", "&&", "||", "=", "|=", "&=", "return"];
const depthOf = (text) => ["(", "[", "{"].includes(text) - [")", "]", "}"].includes(text);

/** Gives the `start` and `end` of each, in the order of the file. */
export function conditionsIn(source) {
  const tokens = [...source.matchAll(token)].filter(([text]) => !text.startsWith("//"));
  /** The last token of the operand that starts at `from`, and runs forwards (1) or backwards (-1). */
  const reach = (from, step) => {
    for (let at = from, depth = 0; ; at += step) {
      depth += step * depthOf(tokens[at][0]);
      if (depth < 0 || (depth === 0 && ends.includes(tokens[at][0]))) return at - step;
    }
  };
  const found = new Map();
  const add = (first, last) => {
    const start = tokens[first].index;
    found.set(start, { start, end: tokens[last].index + tokens[last][0].length });
  };
  tokens.forEach(({ 0: text, index }, at) => {
    if (text === "if" && tokens[at + 2][0] !== "const") add(at + 2, reach(at + 2, 1));
    // An operator has a space on each side. The brackets of a template do not.
    if (!/\s/.test(source[index - 1]) || !/\s/.test(source[index + text.length])) return;
    if (comparisons.includes(text)) add(reach(at, -1), reach(at, 1));
    if (["&&", "||", "?"].includes(text)) add(reach(at - 1, -1), at - 1);
    if (["&&", "||"].includes(text)) add(at + 1, reach(at + 1, 1));
  });
  return [...found.values()].sort((one, other) => one.start - other.start);
}
