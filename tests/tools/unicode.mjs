// Prints core/text/unicode_tables.hpp, from the Unicode tables of the pinned Node.

const classes = {
  spaces: /\p{White_Space}/v,
  // U+2800 is the blank Braille pattern.
  invisibles: /[[\p{Cc}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffc]--\p{White_Space}]/v,
  pictures: /\p{Extended_Pictographic}/v,
};

console.log(`#pragma once

// Written by tests/tools/unicode.mjs, from Unicode ${process.versions.unicode}. Each table lists the code points at which its class
// starts and stops in turn.

#include <array>

namespace fairdice::unicode {

// clang-format off`);
for (const [name, pattern] of Object.entries(classes)) {
  const edges = [];
  for (let c = 0; c <= 0x10ffff; c++)
    if (pattern.test(String.fromCodePoint(c)) !== (edges.length % 2 === 1)) edges.push(`0x${c.toString(16)},`);
  const lines = edges.join(" ").replace(/(.{1,116})( |$)/g, "    $1\n");
  console.log(`inline constexpr auto ${name} = std::to_array<char32_t>({\n${lines}});`);
}
console.log("// clang-format on\n\n}  // namespace fairdice::unicode");
