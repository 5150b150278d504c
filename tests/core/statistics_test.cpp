#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <cmath>

#include "season/distribution.hpp"
#include "support.hpp"

namespace fairdice::testing {

TEST_CASE("both chi-square tails are those of SciPy 1.18") {
  struct Known {
    double value;
    std::size_t degrees;
    double upper;
    double lower;
  };
  for (const auto& [value, degrees, upper, lower] : std::vector<Known>{
           {0.05, 1, 0.8230632737581214, 0.17693672624187864},
           {3.841, 1, 0.050013683763956804, 0.9499863162360432},
           {271.0, 5, 1.7067472000027905e-56, 1.0},
           {0.118, 10, 0.999999994327937, 5.6720630165432265e-09},
           {18.307, 10, 0.05000058909139812, 0.9499994109086018},
           {73.7, 19, 2.208167601343966e-08, 0.999999977918324},
           {4.0, 19, 0.9998936596343729, 0.00010634036562701505},
           {298.5, 19, 4.0596616705493675e-52, 1.0},
           {60.0, 99, 0.9993199970498485, 0.0006800029501514202},
           {255.0, 255, 0.48822252177040637, 0.5117774782295936},
           {400.0, 255, 1.6600025244123397e-08, 0.9999999833999748},
       }) {
    CAPTURE(value, degrees);
    CHECK_THAT(chi_square_tail(value, degrees, Side::at_least), Catch::Matchers::WithinRel(upper, 1e-10));
    CHECK_THAT(chi_square_tail(value, degrees, Side::at_most), Catch::Matchers::WithinRel(lower, 1e-10));
  }
}

TEST_CASE("the bound on pips is never below the exact tail, and has the tilt of their true variance") {
  double variance = 0;
  for (std::size_t i = 0; i < 36; ++i)
    variance += std::pow(static_cast<double>(pips_of((i / 6) + 1, (i % 6) + 1)) - pips_per_roll, 2) / 36;
  for (const std::size_t pips : {2100U, 2300U, 2600U, 2800U})
    CHECK(pips_tail_bound(300, pips) >= pips_tail(300, pips, pips < 2450 ? Side::at_most : Side::at_least));
  // Close to the average, the best bound is that of a normal tail.
  const double rolls = 6e6;
  const double excess = 30'000;
  CHECK_THAT(std::log(pips_tail_bound(6'000'000, 49'030'000)),
             Catch::Matchers::WithinRel(-excess * excess / (2 * rolls * variance), 1e-3));
}

}  // namespace fairdice::testing
