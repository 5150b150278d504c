#include "formulas/self_test.hpp"
#include "hash/hmac.hpp"
#include "hash/keccak.hpp"
#include "hash/sha512.hpp"
#include "kernel/sha256.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

// "Key = value" lines; each "MD" ends a record.
std::vector<Record> response_file(const std::string& name) {
  std::istringstream file(outside_file("hashes/" + name));
  std::vector<Record> records;
  Record record;
  for (std::string line; std::getline(file, line);) {
    std::string key;
    std::string equals;
    std::istringstream(line) >> key >> equals >> line;
    if (equals == "=") record[key] = lower_case(line);
    if (key == "MD") records.push_back(record);
  }
  REQUIRE(records.size() >= 6);
  return records;
}

std::string raw(const std::string& hex) { return decode_hex(hex).value_or("not hex"); }

void check_messages(const std::string& name, const auto& hash) {
  for (Record& record : response_file(name)) {
    const std::size_t bits = std::stoul(record["Len"]);
    if (bits % 8 == 0) CHECK(to_hex(hash(bytes_of(raw(record["Msg"]).substr(0, bits / 8)))) == record["MD"]);
  }
}

template <class Hash>
void check_monte_carlo(const std::string& name) {
  std::vector<Record> records = response_file(name);
  typename Hash::Digest seed{};
  REQUIRE(decode_hex(records.front()["Seed"], seed));
  for (Record& record : records) {
    std::array last{seed, seed, seed};
    for (int i = 0; i < 1000; ++i)
      last = {last[1], last[2], Hash{}.update(last[0]).update(last[1]).update(last[2]).digest()};
    seed = last[2];
    CHECK(to_hex(seed) == record["MD"]);
  }
}

template <class Hash>
void check_hmac(const std::string& name) {
  for (Record& record : response_file(name))
    CHECK(to_hex(Hmac<Hash>(bytes_of(raw(record["Key"]))).sign(bytes_of(raw(record["Msg"])))) == record["MD"]);
}

}  // namespace

TEST_CASE("the self-test passes") {
  for (const KnownAnswer& answer : self_test()) CHECK(answer.computed == answer.expected);
  CHECK(self_test_passed());
}

TEST_CASE("hashes agree with hashlib at every padding boundary, however the message is split") {
  for (Record& vector : vectors("hashes")) {
    const Bytes message = bytes_of(vector["message"]);
    for (std::size_t cut = 0; cut <= message.size(); ++cut) {
      CHECK(to_hex(Sha256{}.update(message.first(cut)).update(message.subspan(cut)).digest()) == vector["sha256"]);
      CHECK(to_hex(Sha512{}.update(message.first(cut)).update(message.subspan(cut)).digest()) == vector["sha512"]);
    }
    CHECK(to_hex(Hmac<Sha256>(message).sign(message)) == vector["hmacSha256"]);
    CHECK(to_hex(Hmac<Sha512>(message).sign(message)) == vector["hmacSha512"]);
  }
}

TEST_CASE("SHA-256 passes the NIST files") {
  check_messages("SHA256ShortMsg.rsp", sha256);
  check_messages("SHA256LongMsg.rsp", sha256);
  check_monte_carlo<Sha256>("SHA256Monte.rsp");
}

TEST_CASE("SHA-512 passes the NIST files") {
  check_messages("SHA512ShortMsg.rsp", sha512);
  check_monte_carlo<Sha512>("SHA512Monte.rsp");
}

TEST_CASE("HMAC passes RFC 4231") {
  check_hmac<Sha256>("rfc-4231-sha256.txt");
  check_hmac<Sha512>("rfc-4231-sha512.txt");
}

TEST_CASE("Keccak-256 passes the Keccak team's files") {
  check_messages("Keccak_ShortMsgKAT_256.txt", keccak256);
  check_messages("Keccak_LongMsgKAT_256.txt", keccak256);
}

}  // namespace fairdice::testing
