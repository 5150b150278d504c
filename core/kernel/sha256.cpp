#include "sha256.hpp"

template class fairdice::Sha2<fairdice::Sha256Spec>;
