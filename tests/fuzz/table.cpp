// Input: a table's seats, under the example's server seed.

#include "check/verify.hpp"
#include "input.hpp"
#include "kernel/sha256.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using fuzzing::require;
  Receipt receipt;
  receipt.server_seed = "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359";
  receipt.commitment = to_hex(sha256(bytes_of(receipt.server_seed)));
  receipt.operator_key = receipt.commitment;
  receipt.seats = fuzzing::text_of(data, size);
  VerifyOptions options;
  options.diagnose = false;
  const Verdict verdict = verify(receipt, options).verdict;
  const auto table = read_game(receipt);
  if (!table) {
    require(verdict != Verdict::verified);
    return 0;
  }
  // Written again, as in a link, it says the same.
  Receipt again = receipt;
  again.seats = write_game(*table).seats;
  require(verify(again, options).verdict == verdict && statement(again).value() == statement(receipt).value());
  return 0;
}
