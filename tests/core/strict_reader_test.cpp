#include "kernel/strict_reader.hpp"

#include "support.hpp"

namespace fairdice::testing {

TEST_CASE("the strict reader takes a link as we write it, and nothing else") {
  const std::string written = write_link(long_receipt(), "").value().substr(1);
  const std::string unchecked = written.substr(written.find('&') + 1);
  for (const auto& [text, origin] :
       {std::pair{written, Origin::link}, {unchecked, Origin::copy}, {written + "&typed=1", Origin::typed}}) {
    const Account account = read_strictly(text).value_or(Account{});
    CHECK(account.game.rolls() == 120);
    CHECK(account.origin == origin);
    CHECK(judge({&account, 1}, false).proof);
  }
  CHECK(!read_strictly(written.substr(0, written.size() - 2)));
  for (const char* more : {"4", "47", "+45", ".", "&", "&rolls=45", "&Rolls=45", "&x=1", "&dice=02", "&scheme=stake"}) {
    CAPTURE(more);
    CHECK(!read_strictly(unchecked + more));
  }
}

}  // namespace fairdice::testing
