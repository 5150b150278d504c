
#include "games.hpp"
#include "report/codes.hpp"

namespace fairdice::testing {

TEST_CASE("only a proof of every roll, with nothing against it, is a pass") {
  const auto proof = judge(std::array{Account{one_seed()}}, false).proof;
  Findings findings;
  findings.add(code::duplicate_row);
  CHECK(verdict_of(proof, 10, findings) == Verdict::verified);
  CHECK(verdict_of(proof, 11, findings) == Verdict::inconclusive);
  CHECK(verdict_of(std::nullopt, 0, findings) == Verdict::inconclusive);
  findings.add(code::match_unread);
  CHECK(verdict_of(proof, 10, findings) == Verdict::inconclusive);
}

}  // namespace fairdice::testing
