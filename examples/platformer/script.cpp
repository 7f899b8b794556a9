#include "script.hpp"

#include <map>

namespace platformer {

using namespace carom;

namespace {

constexpr int longest_leg = 600;

class Pilot {
 public:
  explicit Pilot(Game& game) : game_(game) {}

  void hold(const Buttons& buttons, const char* aim, const std::function<bool()>& is_there) {
    for (int step = 0; !is_there(); ++step) {
      if (step == longest_leg) fail(std::string("never came to ") + aim);
      hashes_[game_.world().step_count()] = game_.world().hash();
      game_.step(buttons, 1 / 60.f);
      if (buttons.rewind && game_.world().hash() != hashes_.at(game_.world().step_count())) fail("was not put back");
    }
  }

  void run_to(float x, const char* aim) {
    hold({{.move = 1}}, aim, [&] { return position().x >= x; });
  }

  void land(const PlatformerInput& input) {
    hold({input}, "land", [&] { return is_grounded(); });
  }

  void jump(float move) {
    // The button must have been let go.
    game_.step({{.move = move}}, 1 / 60.f);
    hold({{.move = move, .jump = true}}, "take off", [&] { return !is_grounded(); });
    land({.move = move, .jump = true});
  }

  [[nodiscard]] Vec2 position() const { return game_.hero().position(); }
  [[nodiscard]] bool is_grounded() const { return game_.hero().arcade_status().grounded; }

 private:
  [[noreturn]] void fail(const std::string& what) const {
    throw Error("at " + std::to_string(position().x) + ", " + std::to_string(position().y) + " the hero " + what);
  }

  Game& game_;
  /// By step.
  std::map<std::uint64_t, std::uint64_t> hashes_;
};

void cross_hills(Game& game, Pilot& pilot, const Snap& snap) {
  const Body lift = game.level().find("lift")->body;
  const auto slime_comes = [&] {
    const std::optional<Hit> hit = game.world().cast_ray({695, 375}, {700, 375});
    return hit && game.world().body(hit->body).velocity().x < 0;
  };

  pilot.land({});
  pilot.run_to(80, "the plank");
  pilot.jump(0.4f);
  pilot.hold({{.move = 1}}, "die on the spikes", [&] { return game.progress().dead; });
  pilot.hold({.rewind = true}, "the plank again", [&] { return pilot.position().x < 190; });
  pilot.jump(1);
  pilot.run_to(540, "the foot of the hill");
  pilot.hold({}, "see the slime come", slime_comes);
  pilot.jump(1);
  pilot.run_to(885, "push the crate to the wall");
  pilot.jump(0.3f);
  pilot.jump(1);
  pilot.run_to(1030, "the pit");
  pilot.hold({}, "see the lift come", [&] { return lift.position().x < 1100; });
  pilot.run_to(1085, "the lift");
  pilot.hold({}, "the middle of the pit", [&] { return lift.position().x > 1170; });
  snap("lift");
  pilot.hold({}, "the far side", [&] { return lift.position().x > 1250; });
  pilot.jump(1);
  pilot.run_to(1448, "the ladder");
  pilot.hold({{.up = true}}, "the top", [&] { return pilot.position().y < 150 && pilot.is_grounded(); });
  pilot.run_to(1530, "the last gap");
  pilot.jump(1);
}

void cross_pool(Game& game, Pilot& pilot, const Snap& snap) {
  const Body raft = game.level().find("raft")->body;
  const float moored = raft.position().x;
  pilot.run_to(2010, "the pool");
  pilot.jump(1);
  pilot.hold({}, "set the raft adrift", [&] { return raft.position().x > moored + 30; });
  snap("raft");
  pilot.hold({{.move = 1}}, "swim", [&] { return game.hero().arcade_status().swimming; });
  pilot.hold({{.down = true}}, "the bottom", [&] { return pilot.position().y > 415; });
  pilot.run_to(2395, "the sunken coin");
  snap("pool");
  pilot.hold({{.move = 1, .up = true}}, "the surface", [&] { return pilot.position().y < 306; });
  pilot.run_to(2480, "the far bank");
  pilot.hold({{.move = 1, .jump = true}}, "jump out", [&] { return pilot.is_grounded(); });
}

void swing_over_spikes(Game& game, Pilot& pilot, const Snap& snap) {
  const Body hero = game.hero();
  pilot.run_to(2655, "the spikes");
  pilot.hold({{.move = 1, .jump = true}}, "the ring", [&] { return hero.arcade_status().swinging; });
  pilot.hold({{.move = 1}}, "swing out", [&] { return hero.velocity().x <= 0; });
  pilot.hold({{.move = -1}}, "swing back", [&] { return hero.velocity().x > 0; });
  pilot.run_to(2860, "swing high enough");
  snap("swing");
  pilot.land({.move = 1, .jump = true});
}

void meet_cart(Game& game, Pilot& pilot, const Snap& snap) {
  pilot.run_to(3260, "the foot of the ramp");
  pilot.hold({}, "be knocked over", [&] { return game.progress().dazed > 0; });
  pilot.hold({}, "be carried off", [&] { return pilot.position().x < 3220; });
  snap("cart");
  pilot.hold({}, "get up", [&] { return game.progress().dazed == 0; });
  pilot.jump(1);
}

}  // namespace

void play_script(Game& game, const Snap& snap) {
  Pilot pilot(game);
  for (const auto leg : {cross_hills, cross_pool, swing_over_spikes, meet_cart}) leg(game, pilot, snap);
  pilot.hold({{.move = 1}}, "the goal", [&] { return game.progress().won; });
}

}  // namespace platformer
