// A million rolls natively, beside OpenSSL with the seeds' prefix hashed once.

#include <openssl/evp.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <vector>

#include "formulas/roller.hpp"

namespace {

constexpr std::size_t count = 1'000'000;
using Dice = std::vector<std::uint8_t>;

Dice with_openssl(const std::string& prefix) {
  EVP_MD_CTX* base = EVP_MD_CTX_new();
  EVP_MD_CTX* work = EVP_MD_CTX_new();
  EVP_DigestInit_ex(base, EVP_sha256(), nullptr);
  EVP_DigestUpdate(base, prefix.data(), prefix.size());
  Dice dice;
  dice.reserve(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::string suffix = std::to_string(i) + ":0";
    std::array<std::uint8_t, 32> digest{};
    EVP_MD_CTX_copy_ex(work, base);
    EVP_DigestUpdate(work, suffix.data(), suffix.size());
    EVP_DigestFinal_ex(work, digest.data(), nullptr);
    for (std::size_t at = 0; dice.size() < 2 * (i + 1); ++at) {
      if (digest.at(at) < 252) dice.push_back(digest.at(at) % 6);
    }
  }
  EVP_MD_CTX_free(work);
  EVP_MD_CTX_free(base);
  return dice;
}

double median_milliseconds(const auto& work) {
  std::array<double, 5> times{};
  for (double& time : times) {
    const auto started = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
  }
  std::ranges::sort(times);
  return times[2];
}

}  // namespace

int main() {
  const std::string seed(64, 'a');
  const fairdice::Roller roller({.server_seed = seed, .client_seed = "lucky-7"}, fairdice::two_dice, count);
  Dice ours;
  Dice theirs;
  const double our_time = median_milliseconds([&] { ours = roller.rolls(0, count).cells; });
  const double their_time = median_milliseconds([&] { theirs = with_openssl(seed + ":lucky-7:"); });
  std::cout << "  fairdice, eight lanes: " << our_time << " ms\n  OpenSSL: " << their_time
            << " ms\n  times as fast as OpenSSL: " << their_time / our_time << '\n';
  return ours == theirs ? 0 : 1;
}
