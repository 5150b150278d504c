#include "sha256.hpp"
#include "sha512.hpp"

namespace fairdice {

// Compiled here alone, so that every caller gets the copy that is optimised for speed.
template class Sha2<Sha256Spec>;
template class Sha2<Sha512Spec>;

}  // namespace fairdice
