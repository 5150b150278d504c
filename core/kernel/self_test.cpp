#include "self_test.hpp"

#include "derive.hpp"
#include "sha256.hpp"

namespace fairdice {
namespace {

std::string known_rolls(const char* client_seed, Shape shape, std::uint64_t first, std::size_t count) {
  const char* server_seed = "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359";
  return format_rolls(derive_plainly(server_seed, client_seed, shape, first, count));
}

bool& all_held() {
  static bool held = std::ranges::all_of(kernel_answers(), &KnownAnswer::passed);
  return held;
}

}  // namespace

// The digests are those of FIPS 180-4's examples. The rolls are from Python's hashlib.
const std::vector<KnownAnswer>& kernel_answers() {
  static const std::vector<KnownAnswer> answers{
      {"SHA-256", "empty", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", sha256_hex("")},
      {"SHA-256", "abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", sha256_hex("abc")},
      {"SHA-256", "448-bit", "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1",
       sha256_hex("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq")},
      {"fairdice", "ten-rolls", "45156461622664541151", known_rolls("lucky-7", two_dice, 0, 10)},
      {"fairdice", "two-blocks", "641564443264434454135153",
       known_rolls("two-blocks-two-blocks-two-blocks-two-blocks-two-blocks-", two_dice, 995, 12)},
      {"fairdice", "forty-dice", "4554156162434156541224316311652361325366", known_rolls("lucky-7", {40}, 0, 1)},
      {"fairdice", "twenty-sides", "12-9-1", known_rolls("lucky-7", {3, 20}, 0, 1)},
  };
  return answers;
}

void record_answer(const KnownAnswer& answer) { all_held() = all_held() && answer.passed(); }

bool known_answers_hold() { return all_held(); }

}  // namespace fairdice
