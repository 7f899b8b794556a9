// Two processes play a match over UDP on this machine, and print the hash that they end with. It needs POSIX sockets.
#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <carom/carom.hpp>
#include <chrono>
#include <iostream>
#include <random>
#include <thread>

using namespace carom;

namespace {

constexpr std::uint64_t frames = 600;
/// A game would tick 60 times a second. Nobody watches this one, so it runs eight times as fast.
constexpr std::chrono::microseconds tick_length{2000};
constexpr int most_ticks = 20'000;

/// On a free port of the loopback address.
struct Socket {
  int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
  sockaddr address{};

  Socket() {
    sockaddr_in any_port{};
    any_port.sin_family = AF_INET;
    any_port.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    if (bind(descriptor, reinterpret_cast<const sockaddr*>(&any_port), sizeof any_port) != 0 ||
        getsockname(descriptor, &address, &size) != 0) {
      throw Error("no UDP socket can be opened");
    }
  }

  /// From now on it talks to that one alone.
  void connect_to(const Socket& other) const {
    if (connect(descriptor, &other.address, sizeof other.address) != 0) throw Error("the sockets cannot be connected");
  }
};

/// Returns whether the match came to its end without a desync.
bool play(int me, int descriptor) {
  World world;
  world.add({.type = BodyType::Static}, {.shape = Chain{{{-6, 20}, {-6, 0}, {6, 0}, {6, 20}}, true}});
  for (const float y : {0.4f, 1.2f, 2.0f}) world.add({.position = {0, y}}, {.shape = Box{0.8f, 0.8f}});
  const std::array balls{world.add({.position = {-4, 1}}, {.shape = Circle{0.5f}, .density = 4}),
                         world.add({.position = {4, 1}}, {.shape = Circle{0.5f}, .density = 4})};
  Session session(world, {.match = 1, .peer = me, .timeout = 2000}, [&](std::uint64_t, auto inputs) {
    constexpr std::array<float, 3> pushes{0, -60, 60};
    for (std::size_t i = 0; i < balls.size(); ++i) balls[i].apply_force({pushes[inputs[i] % pushes.size()], 0});
    world.step(1 / 60.f);
  });

  std::mt19937 hands(static_cast<unsigned>(me));
  std::vector<std::byte> buffer(65536);
  for (int tick = 0; tick < most_ticks; ++tick) {
    for (ssize_t size = 0; (size = recv(descriptor, buffer.data(), buffer.size(), MSG_DONTWAIT)) >= 0;)
      session.receive(1 - me, std::span(buffer).first(static_cast<std::size_t>(size)));
    if (hands() % 12 == 0) session.set_input(me, hands() % 3);
    session.advance(frames);
    for (const Packet& packet : session.packets()) send(descriptor, packet.bytes.data(), packet.bytes.size(), 0);
    for (const Notice& notice : session.notices()) {
      if (notice.type == NoticeType::Desync) return false;
    }

    // The guest needs the host to the end, so it leaves first.
    const bool is_over = me == 0 ? !session.statistics(1).connected : session.state() == SessionState::Ended;
    if (session.confirmed() == frames && is_over) {
      std::cout << "peer " << me << ": hash " << std::hex << world.hash() << '\n';
      return true;
    }
    if (session.confirmed() == frames && me == 1) session.leave();
    std::this_thread::sleep_for(tick_length);
  }
  return false;
}

}  // namespace

int main() try {
  const Socket host;
  const Socket guest;
  host.connect_to(guest);
  guest.connect_to(host);
  const pid_t child = fork();
  if (child == 0) return play(1, guest.descriptor) ? 0 : 1;
  int status = 1;
  return child > 0 && play(0, host.descriptor) && waitpid(child, &status, 0) == child && status == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
