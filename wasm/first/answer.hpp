#pragma once

// What can be said of a link with little more than the kernel. It answers only where the full check is sure to say the
// same, and tests/fuzz/first.cpp holds it to that.

#include "kernel/link.hpp"
#include "report/finding.hpp"

namespace fairdice {

struct FirstAnswer {
  Verdict verdict = Verdict::verified;
  bool accuses = false;
  // Why it is no pass: the first finding of the full report.
  std::optional<Finding> cause;
  std::size_t checked = 0;
  std::size_t seats = 0;
  // Those that are not the defaults.
  std::vector<Entry> settings;
  // The page wrote the link from typed values.
  bool is_typed = false;
  // If the link is signed, the answer stands only if this signature holds.
  std::string key;
  std::string statement;
  std::string signature;
};

std::optional<FirstAnswer> first_answer(std::string_view fragment);

}  // namespace fairdice
