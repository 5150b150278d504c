#include "convert.hpp"
#include "receipt/settings.hpp"
#include "report/codes.hpp"
#include "report/limits.hpp"
#include "selftest/self_test.hpp"
#include "text/unicode.hpp"

namespace fairdice::binding {
namespace {

Expected<Roller> roller_for(const val& reading, double end) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  auto derivation = read_derivation(receipt_of(reading));
  if (!derivation) return std::unexpected(derivation.error());
  if (reading["firstTurn"].isNumber()) derivation->first_turn = reading["firstTurn"].as<unsigned>();
  return check_extent(derivation->first, static_cast<std::uint64_t>(end), derivation->shape).transform([&] {
    return Roller(*derivation);
  });
}

// The rolls as one text, a space after each.
val derive(const val& reading, double position, double count) {
  return outcome(roller_for(reading, count).transform([=](const Roller& roller) {
    const Rolls rolls = roller.rolls(static_cast<std::uint64_t>(position), static_cast<std::size_t>(count));
    std::string text;
    for (std::size_t i = 0; i < rolls.size(); ++i) text.append(format_roll(rolls[i], rolls.shape)).push_back(' ');
    return text;
  }));
}

val step_to_js(const Step& step) {
  constexpr std::array uses{"dropped", "die", "remainder", "scaled", "fallback"};
  return record("at", step.at, "length", step.length, "value", decimal(step.value), "use",
                uses[static_cast<std::size_t>(step.use)], "operand", step.operand, "result", step.result);
}

val working(const val& reading, double position) {
  return outcome(roller_for(reading, 1).transform([=](const Roller& roller) {
    const Derivation& d = roller.derivation();
    const Index index = roller.index_at(static_cast<std::uint64_t>(position));
    std::vector<std::uint8_t> roll(d.shape.dice);
    std::vector<Attempt> attempts;
    roller.roll(index, roll, &attempts);
    const val digests = list_of(attempts, [](const Attempt& attempt) {
      return record("message", attempt.message, "digest", attempt.digest, "steps", list_of(attempt.steps, step_to_js));
    });
    return record("index", format_index(*d.formula, index), "roll", format_roll(roll, d.shape), "digests", digests);
  }));
}

val list_formulas() {
  constexpr std::array hashes{"SHA-256", "SHA-512", "HMAC-SHA-256", "HMAC-SHA-512"};
  constexpr std::array bases{"own-vectors",  "live-bets",       "one-live-bet",
                             "site-vectors", "site-calculator", "third-party"};
  return list_of(formulas(), [&](const Formula& formula) {
    return record("scheme", formula.name, "hash", hashes[static_cast<std::size_t>(formula.hash)], "message",
                  formula.message, "key", name_of(formula.key), "commitOver", name_of(formula.commit_over),
                  "commitmentConfirmed", formula.commitment_confirmed, "range", formula.range, "basis",
                  bases[static_cast<std::size_t>(formula.basis)]);
  });
}

val known_answers() {
  return list_of(self_test(), [](const KnownAnswer& answer) {
    return record("passed", answer.passed(), "computed", answer.computed, "expected", answer.expected, "input",
                  answer.input, "algorithm", answer.algorithm);
  });
}

val draw_hidden(const val& text) { return to_js(escape_hidden(text_of(text))); }

val limits() {
  return record("fileBytes", limit::file_bytes, "matchBytes", limit::match_bytes, "events", limit::events);
}

}  // namespace

EMSCRIPTEN_BINDINGS(dice) {
  emscripten::function("derive", &derive);
  emscripten::function("working", &working);
  emscripten::function("formulas", &list_formulas);
  emscripten::function("selfTest", &known_answers);
  emscripten::function("escapeHidden", &draw_hidden);
  emscripten::function("limits", &limits);
}

}  // namespace fairdice::binding
