// A hosted game, the plain witness, and a record as the full page reads it. Each crosses as its saved state.

#include "play/game_record.hpp"
#include "play/hosted_game.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

// A step by its name, with whichever arguments it has.
struct HostAction {
  std::string name;
  std::size_t seat = 0;
  std::string text;
  std::optional<RollCall> call;
  std::vector<std::size_t> without;
};

// The game after a step, and what the step has to send.
struct HostStep : HostedGame {
  // For every seat, and for the one that the step was about.
  Envelope news;
  std::optional<Envelope> for_seat;
};

HostStep outcome_of(HostedGame& game, bool with_everything = false) {
  Envelope news = game.take_news();
  return {game, std::move(news), with_everything ? std::optional(game.everything()) : std::nullopt};
}

Expected<HostStep> host_step(const std::string& state, const HostAction& action) {
  auto game = HostedGame::resume(state);
  if (!game) return std::unexpected(game.error());
  Expected<void> done;
  if (action.call) done = game->call(*action.call, action.text, action.without);
  if (action.name == "leave") done = game->leave(action.seat);
  if (action.name == "end") game->end();
  const bool is_behind = action.name == "receive" && game->receive(action.seat, action.text);
  return done.transform([&] { return outcome_of(*game, is_behind || action.name == "resend"); });
}

struct WitnessStep {
  std::string state;
  std::optional<std::string> reply;
};

Expected<WitnessStep> witness_step(const std::string& state, const std::string& message, const SignatureCheck& holds) {
  return GameRecord::resume(state).transform([&](GameRecord&& record) {
    auto reply = record.answer(read_envelope(message), holds);
    return WitnessStep{record.save(), std::move(reply)};
  });
}

Expected<Report> record_report(const std::string& state, bool was_sent, bool confirmed, const SignatureCheck& holds) {
  return GameRecord::resume(state).transform([&](const GameRecord& record) {
    return record.report(was_sent ? GameRecord::Reader::outsider : GameRecord::Reader::player, confirmed, holds);
  });
}

Expected<Report> verify_with_record(const Receipt& receipt, Options options, const std::string& state) {
  return GameRecord::resume(state).transform(
      [&](GameRecord&& record) { return record.check(receipt, options.completed()); });
}

}  // namespace

void bind_live() {
  Object<HostedGame::Player>("Player").in<&HostedGame::Player::name, &HostedGame::Player::bot>();
  Object<Envelope>("Envelope").out<&Envelope::game, &Envelope::turns_before, &Envelope::messages>();
  Object<HostAction>("HostAction")
      .in<&HostAction::name, &HostAction::seat, &HostAction::text, &HostAction::call, &HostAction::without>();
  Object<HostStep>("HostStep")
      .out<&HostStep::save>("state")
      .out<&HostStep::for_seat>("everything")
      .out<&HostStep::id, &HostStep::players, &HostStep::news, &HostStep::turns, &HostStep::dice,
           &HostStep::waiting_for, &HostStep::has_ended>();
  define<+[](std::string id, const std::vector<HostedGame::Player>& players) {
    return HostedGame::create(std::move(id), players).transform([](HostedGame&& game) { return outcome_of(game); });
  }>("createHosted");
  define<host_step>("hostStep");

  Object<WitnessStep>("WitnessStep").out<&WitnessStep::state, &WitnessStep::reply>();
  define<witness_step>("witnessStep");
  define<+[](const std::string& state) { return GameRecord::resume(state).transform(&GameRecord::receipt); }>(
      "witnessReceipt");
  define<record_report>("recordReport");
  define<verify_with_record>("verifyWithRecord");
}

}  // namespace fairdice::binding
