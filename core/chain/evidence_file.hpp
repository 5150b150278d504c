#pragma once

#include "../text/json_stream.hpp"
#include "evidence.hpp"

namespace fairdice {

// Reads an evidence file's JSON. `bytes` is about how long it is.
Expected<Evidence> read_evidence(Pieces pieces, std::size_t bytes);

}  // namespace fairdice
