#pragma once

#include <set>

#include "../formulas/derivation.hpp"
#include "../report/finding.hpp"

namespace fairdice {

// The formulas and settings under which a history's rows were proved. Each was one of a few that the operator could
// have picked, so a pass names them.
class SettingsUsed {
 public:
  // A bet shows its own nonce, but a whole game's start is a setting.
  void add(const Derivation& used, bool of_bets);

  [[nodiscard]] const std::vector<Finding>& named() const { return named_; }
  [[nodiscard]] std::size_t formulas() const { return formulas_.size(); }

 private:
  std::set<std::tuple<std::string, std::size_t, unsigned, Form, std::uint64_t>> seen_;
  std::set<std::string> formulas_;
  std::set<std::string> named_once_;
  std::vector<Finding> named_;
};

}  // namespace fairdice
