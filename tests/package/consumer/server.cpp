#include <fairdice/fairdice.hpp>
#include <iostream>

namespace {

// In a real game, each player's device draws its own seed.
bool table_verifies() {
  auto table = fairdice::TableDealer::create();
  if (!table) return false;
  const std::string commitment = table->publish();
  const auto red = fairdice::draw_seed(commitment, 1);
  const auto blue = fairdice::draw_seed(commitment, 2);
  const bool played = red && blue && table->seat("Red") && table->seat("Blue") && table->accept_seal(1, red->seal) &&
                      table->accept_seal(2, blue->seal) && table->show_seals() && table->accept_seed(1, red->seed) &&
                      table->accept_seed(2, blue->seed) && table->roll(1, "2d6") && table->roll(2, "1d20");
  table->reveal();
  const auto receipt = table->receipt();
  return played && receipt && fairdice::verify(*receipt).verdict == fairdice::Verdict::verified;
}

// In a real game, the witness runs on the player's device.
bool live_game_verifies() {
  auto table = fairdice::LiveDealer::create();
  auto witness = fairdice::Witness::create(1);
  if (!table || !witness || !table->seat("Red") || !table->house_seat("Bot")) return false;
  const auto reply = [&] { return witness->see(table->progress().value_or(fairdice::Receipt{})).value_or(""); };
  const bool played = table->accept(1, reply()) && table->ask(2, "2d6") && table->accept(1, reply()) && table->roll() &&
                      table->end() && reply().empty();
  return played && witness->report().verdict == fairdice::Verdict::verified &&
         fairdice::verify(witness->receipt()).verdict == fairdice::Verdict::verified;
}

}  // namespace

int main() {
  if (!table_verifies() || !live_game_verifies()) return 1;
  auto dealer = fairdice::Dealer::create();
  if (!dealer) return 1;
  std::cerr << "commitment " << dealer->publish() << '\n';
  if (!dealer->accept_client_seed("the player's seed") || !dealer->opening_roll()) return 1;

  dealer = fairdice::Dealer::resume(dealer->save());
  if (!dealer || !dealer->roll()) return 1;

  dealer->reveal();
  const auto link =
      dealer->receipt().and_then([](const auto& receipt) { return fairdice::write_link(receipt, "fairdice.html"); });
  if (!link) return 1;
  std::cout << *link << '\n';
}
