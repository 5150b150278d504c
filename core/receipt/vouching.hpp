#pragma once

// The operator writes the receipt after seeing the client seed, so whatever is unusual in it may have been chosen.
// Only the player can vouch for such things.

#include "commitment.hpp"

namespace fairdice {

// What the player recorded before the game.
struct Pin {
  // The commitment and the settings; the client seeds too, once the game accepted them.
  Receipt terms;
  bool has_client_seed = false;
};

// The terms with the commitment in its plain form and every setting spelt out.
Expected<Receipt> pin_terms(const Receipt& receipt);

// The fields that a pin vouches for.
class Vouched {
 public:
  // Compares the pin with the receipt as stated and as read, and reports what differs from both.
  Vouched(const std::optional<Pin>& pin, const Receipt& stated, const Receipt& read,
          const std::optional<Derivation>& reading, Findings& findings);

  [[nodiscard]] bool covers(std::string Receipt::* field) const;
  // The rolls start later than pinned, just after the leading doubles.
  [[nodiscard]] bool skips_doubles() const { return skips_doubles_; }

 private:
  std::vector<std::string Receipt::*> fields_;
  bool skips_doubles_ = false;
};

// Names each setting that is neither the default nor pinned, and holds back the verdict for those that hide a choice.
void report_choices(const Receipt& read, const Settings& settings, bool rolls_fit, const Vouched& vouched,
                    bool confirmed, Findings& findings);

}  // namespace fairdice
