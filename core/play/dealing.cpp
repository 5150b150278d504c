#include "dealing.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "../formulas/roller.hpp"
#include "../formulas/self_test.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

std::string checksum(std::string_view state) { return sha256_hex(state).substr(0, 16); }

}  // namespace

Expected<std::string> random_seed() {
  Bytes32 seed{};
  if (getentropy(seed.data(), seed.size()) != 0) return refuse(code::no_entropy);
  return to_hex(seed);
}

Expected<void> Dealing::draw() {
  return random_seed().and_then([this](const std::string& seed) { return restore("0", seed); });
}

Expected<void> Dealing::restore(std::string_view stage, std::string_view server_seed) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  const auto number = read_number(stage, static_cast<unsigned>(Stage::revealed));
  if (!number) return refuse(code::dealer_state);
  stage_ = static_cast<Stage>(*number);
  server_seed_ = server_seed;
  return {};
}

std::string Dealing::commitment() const { return sha256_hex(server_seed_); }

std::string Dealing::publish() {
  stage_ = std::max(stage_, Stage::published);
  return commitment();
}

Rolls Dealing::derive(const std::string& client_seed, Shape shape, std::size_t first, std::size_t count) const {
  return Roller({.server_seed = server_seed_, .client_seed = client_seed}, shape, count).rolls(first, count);
}

std::string Dealing::reveal() {
  stage_ = Stage::revealed;
  return server_seed_;
}

std::vector<unsigned> faces_from_one(const Rolls& rolls) {
  std::vector<unsigned> faces(rolls.cells.begin(), rolls.cells.end());
  for (unsigned& face : faces) ++face;
  return faces;
}

std::string with_checksum(const std::vector<std::string>& parts) {
  std::string state;
  for (const std::string& part : parts) state.append(state.empty() ? "" : ":").append(part);
  return state + ":" + checksum(state);
}

std::vector<std::string_view> saved_parts(std::string_view saved) {
  saved = trim(saved);
  const std::size_t last = saved.rfind(':');
  std::vector<std::string_view> parts;
  if (last == std::string_view::npos || saved.substr(last + 1) != checksum(saved.substr(0, last))) return parts;
  for (std::size_t at = 0; at <= last; at += parts.back().size() + 1)
    parts.push_back(saved.substr(at, saved.find(':', at) - at));
  return parts;
}

}  // namespace fairdice
