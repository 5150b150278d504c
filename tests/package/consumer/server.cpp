#include <fairdice/fairdice.hpp>
#include <iostream>

int main() {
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
