#include "self_test.hpp"

#include <utility>

#include "../hash/keccak.hpp"
#include "roller.hpp"

namespace fairdice {
namespace {

constexpr std::string_view message_448 = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
constexpr std::string_view hmac_text = "what do ya want for nothing?";

std::string million_a() {
  const std::string thousand(1000, 'a');
  Sha256 hash;
  for (int i = 0; i < 1000; ++i) hash.update(bytes_of(thousand));
  return to_hex(hash.digest());
}

// By the plain derivation, provided that the four lanes give the same.
std::string rolls(std::string_view client_seed, std::uint64_t first, std::size_t count, Shape shape) {
  Derivation derivation;
  derivation.server_seed = "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359";
  derivation.client_seed = client_seed;
  derivation.shape = shape;
  const Rolls plain = Roller(derivation).rolls(first, count);
  return plain.cells == Roller(derivation, SIZE_MAX).rolls(first, count).cells ? format_rolls(plain) : "";
}

// The digests are those of FIPS 180-4's examples, RFC 4231 (case 2) and the Keccak team. The rolls are from hashlib.
std::vector<KnownAnswer> short_answers() {
  std::vector<KnownAnswer> answers;
  const auto add = [&answers](const char* algorithm, const char* input, const std::string& computed,
                              const char* expected) { answers.push_back({algorithm, input, expected, computed}); };
  add("SHA-256", "empty", to_hex(sha256({})), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  add("SHA-256", "abc", to_hex(sha256(bytes_of("abc"))),
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  add("SHA-256", "448-bit", to_hex(sha256(bytes_of(message_448))),
      "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
  add("SHA-512", "abc", to_hex(sha512(bytes_of("abc"))),
      "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
      "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f");
  add("HMAC-SHA-256", "rfc-4231", to_hex(Hmac<Sha256>(bytes_of("Jefe")).sign(bytes_of(hmac_text))),
      "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  add("HMAC-SHA-512", "rfc-4231", to_hex(Hmac<Sha512>(bytes_of("Jefe")).sign(bytes_of(hmac_text))),
      "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554"
      "9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737");
  add("Keccak-256", "empty", to_hex(keccak256({})), "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470");
  add("Keccak-256", "abc", to_hex(keccak256(bytes_of("abc"))),
      "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45");
  add("fairdice", "ten-rolls", rolls("lucky-7", 0, 10, two_dice), "45156461622664541151");
  add("fairdice", "two-blocks", rolls("two-blocks-two-blocks-two-blocks-two-blocks-two-blocks-", 995, 12, two_dice),
      "641564443264434454135153");
  add("fairdice", "forty-dice", rolls("lucky-7", 0, 1, {.dice = 40}), "4554156162434156541224316311652361325366");
  add("fairdice", "twenty-sides", rolls("lucky-7", 0, 1, {.dice = 3, .sides = 20}), "12-9-1");
  return answers;
}

struct Results {
  std::vector<KnownAnswer> answers = short_answers();
  bool passed = std::ranges::all_of(answers, &KnownAnswer::passed);
  bool complete = false;
};

Results& results() {
  static Results so_far;
  return so_far;
}

}  // namespace

const std::vector<KnownAnswer>& self_test() {
  Results& all = results();
  if (!std::exchange(all.complete, true)) {
    record_answer(
        {"SHA-256", "million-a", "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0", million_a()}, 3);
  }
  return all.answers;
}

void record_answer(const KnownAnswer& answer, std::size_t place) {
  Results& all = results();
  all.answers.insert(all.answers.begin() + static_cast<std::ptrdiff_t>(place), answer);
  all.passed = all.passed && answer.passed();
}

bool self_test_passed() { return results().passed; }

}  // namespace fairdice
