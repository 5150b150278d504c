#pragma once

// Finds columns by what they hold, where their headers do not say.

#include "../formulas/derivation.hpp"
#include "columns.hpp"

namespace fairdice {

// The first rows of a sheet, each as wide as its header.
using SampleRows = std::vector<std::vector<std::string_view>>;

// Places the fields that neither a header nor the user has placed, and returns them. `stated` is the history's formula.
std::vector<Column> find_columns(Layout& layout, const SampleRows& rows, const Chosen& chosen,
                                 const Derivation& stated);
// The fields in a cell that holds a link.
std::vector<std::pair<Column, std::string>> fields_in_link(std::string_view cell);

}  // namespace fairdice
