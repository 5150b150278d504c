#pragma once

#include "diagnosis.hpp"
#include "report.hpp"
#include "vouching.hpp"

namespace fairdice {

// Everything that does not come from the operator's receipt.
struct VerifyOptions {
  std::optional<Pin> pin;
  // The player vouches for an unusual start or client seed.
  bool confirmed = false;
  // The bytes of a match file, and the game in it that the receipt is for, from 1.
  std::optional<std::string_view> match;
  std::size_t game = 0;
  bool diagnose = true;
  Normalizer normalize = nullptr;
};

Report verify(Receipt receipt, const VerifyOptions& options = {});

}  // namespace fairdice
