// The module of fairdice-witness.js: the witness, and the SHA-512 that a signature needs.

#include "../wire.hpp"
#include "hash/sha512.hpp"

EMSCRIPTEN_BINDINGS(witness) {
  using namespace fairdice;
  binding::bind_findings();
  binding::bind_report();
  binding::bind_records();
  binding::define<+[](const std::string& message) { return to_hex(sha512(bytes_of(message))); }>("sha512");
}
