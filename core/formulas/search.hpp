#pragma once

// A search tries many guesses, and a long seed or a costly formula makes each of them slow. So the searches of one
// check share a bound on the bytes that they hash.

#include <cstdint>

namespace fairdice {

// By formulas and commitments, on this thread. Each hash counts a block more than its message.
inline thread_local std::uint64_t bytes_hashed = 0;

class Search {
 public:
  // A search stops after the guess that passes this.
  static constexpr std::uint64_t most_bytes = std::uint64_t{48} << 20U;

  // Starts a check.
  static void renew() { spent_ = 0; }

  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { spent_ += bytes_hashed - began_; }

  [[nodiscard]] bool may_go_on() const { return spent_ + (bytes_hashed - began_) < most_bytes; }

 private:
  static inline thread_local std::uint64_t spent_ = 0;
  std::uint64_t began_ = bytes_hashed;
};

}  // namespace fairdice
