#include "self_test.hpp"

#include "../hash/keccak.hpp"
#include "roller.hpp"

namespace fairdice {
namespace {

// Long lists are derived several rolls at a time, in lanes, which must give what the kernel does.
bool lanes_agree() {
  const auto agree = [](const char* client_seed, Shape shape) {
    const Terms terms{.server_seed = std::string(64, 'a'), .client_seed = client_seed};
    return Roller(terms, shape).rolls(995, 16).cells == Roller(terms, shape, SIZE_MAX).rolls(995, 16).cells;
  };
  return agree("lucky-7", two_dice) && agree("two-blocks-two-blocks-two-blocks-two-blocks-two-blocks-", two_dice) &&
         agree("lucky-7", {40}) && agree("lucky-7", {3, 20});
}

// The digests are those of FIPS 180-4's examples, RFC 4231 (case 2) and the Keccak team.
std::vector<KnownAnswer> short_answers() {
  const Bytes key = bytes_of("Jefe");
  const Bytes text = bytes_of("what do ya want for nothing?");
  const std::vector<KnownAnswer> others{
      {"SHA-512", "abc",
       "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
       "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
       to_hex(sha512(bytes_of("abc")))},
      {"HMAC-SHA-256", "rfc-4231", "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
       to_hex(Hmac<Sha256>(key).sign(text))},
      {"HMAC-SHA-512", "rfc-4231",
       "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554"
       "9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737",
       to_hex(Hmac<Sha512>(key).sign(text))},
      {"Keccak-256", "empty", "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470",
       to_hex(keccak256({}))},
      {"Keccak-256", "abc", "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45",
       to_hex(keccak256(bytes_of("abc")))},
  };
  std::vector<KnownAnswer> answers = kernel_answers();
  // The hashes are listed first, and then our derivation.
  const auto first_of_derivation = std::ranges::find(answers, "fairdice", &KnownAnswer::algorithm);
  // The lanes have no line of their own in the list. If they are wrong, the derivation is, and its first line fails.
  if (!lanes_agree()) first_of_derivation->computed = "other rolls in a long list";
  answers.insert(first_of_derivation, others.begin(), others.end());
  for (const KnownAnswer& answer : answers) record_answer(answer);
  return answers;
}

}  // namespace

std::vector<KnownAnswer> self_test() {
  std::vector<KnownAnswer> answers = short_answers();
  const KnownAnswer longest{"SHA-256", "million-a", "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0",
                            sha256_hex(std::string(1'000'000, 'a'))};
  record_answer(*answers.insert(std::ranges::find(answers, "SHA-512", &KnownAnswer::algorithm), longest));
  return answers;
}

bool self_test_passed() {
  static const bool has_run = !short_answers().empty();
  return has_run && known_answers_hold();
}

}  // namespace fairdice
