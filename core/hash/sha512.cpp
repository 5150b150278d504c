#include "sha512.hpp"

template class fairdice::Sha2<fairdice::Sha512Spec>;
