#include "game.hpp"

#include <cstring>

namespace platformer {

using namespace carom;

namespace {

/// In pixels a second.
constexpr float slime_speed = 50;
constexpr float stomp_rebound = 260;
constexpr float cart_start = 120;
/// A cart that is faster knocks the hero over, for a second.
constexpr float knocking_speed = 150;
constexpr int dazed_steps = 60;
constexpr int loose_steps = 30;
/// Half a minute.
constexpr std::size_t remembered_steps = 1800;

const LevelObject& required(const PlacedLevel& level, const std::string& name) {
  const LevelObject* object = level.find(name);
  if (object == nullptr) throw Error("the level has no object called \"" + name + '"');
  return *object;
}

}  // namespace

Game::Game(const std::filesystem::path& level_file) {
  const Layers ladders = world_.layer("ladders");
  const LevelRules rules{.trigger = {"class:coin"},
                         .tags = {{"class:coin", Coin},
                                  {"class:spikes", Spikes},
                                  {"class:ladder", Ladder},
                                  {"class:crate", Crate},
                                  {"class:lift", Lift},
                                  {"name:tripwire", Tripwire},
                                  {"name:goal", Goal}},
                         .layers = {{"class:ladder", ladders}}};
  level_ = Level::from_file(level_file).add_to(world_, {.rules = rules});
  for (const LevelObject& object : level_.objects) add_object(object);
  cart_ = add_cart(world_, required(level_, "cart").position);

  hero_ = world_.add({.type = BodyType::Arcade,
                      .position = required(level_, "start").position,
                      .arcade = {.max_fall_speed = 700,
                                 .character = Character{.step_height = 6, .snap = 8, .corner_correction = 6},
                                 .platformer = Platformer{.run_speed = 200, .jump_height = 80, .ladders = ladders}}},
                     {.shape = Box{18, 28}, .density = 2, .tag = Hero});
}

void Game::add_object(const LevelObject& object) {
  if (object.has_class("coin")) ++coins_in_level_;
  if (object.has_class("pool")) add_pool(world_, object.center, object.size);
  if (object.has_class("swing")) add_swing(world_, object.points.front(), object.points.back());
  if (const auto route = object.properties.find("route"); route != object.properties.end()) {
    world_.add_path({.body = object.body,
                     .points = required(level_, route->second.text).points,
                     .speed = static_cast<float>(object.number("speed", 60)),
                     .end = PathEnd::Yoyo});
  }
  // The object's rectangle is the stretch that the slime walks.
  if (object.has_class("slime")) {
    const Body slime =
        world_.add({.type = BodyType::Arcade, .position = object.center, .arcade = {.character = Character{}}},
                   {.shape = Box{26, 18}, .tag = Slime});
    patrols_.push_back({slime, object.position.x, object.position.x + object.size.x});
  }
}

void Game::step(const Buttons& buttons, float dt) {
  direction_ = 0;
  if (buttons.rewind) {
    rewind();
  } else if (!progress_.dead && !progress_.won) {
    advance(buttons.hero, dt);
  }
}

void Game::advance(const PlatformerInput& input, float dt) {
  history_.push_back(world_.snapshot(std::as_bytes(std::span(&progress_, 1))));
  if (history_.size() > remembered_steps) history_.pop_front();

  if (progress_.dazed > 0) --progress_.dazed;
  hero_.control(progress_.dazed > 0 ? PlatformerInput{} : input);
  // The hero's only joint is its grip on a ring. It keeps its speed when it lets go.
  if (input.jump && !progress_.jump_held && !hero_.joints().empty()) {
    hero_.joints().front().remove();
    progress_.grips_from = world_.step_count() + loose_steps;
  }
  progress_.jump_held = input.jump;
  for (const auto& [slime, left, right] : patrols_) {
    if (!slime.exists()) continue;
    const float x = slime.position().x;
    const int wall = slime.arcade_status().wall;
    const bool goes_right = x < left || wall < 0 || (x < right && wall == 0 && slime.velocity().x > 0);
    slime.set_velocity({goes_right ? slime_speed : -slime_speed, slime.velocity().y});
  }
  world_.step(dt);
  for (const Event& event : world_.events(EventType::Enter)) {
    if (const std::optional<Event> own = event.seen_from(hero_)) meet(*own);
  }
  progress_.dead |= hero_.arcade_status().crushed;
  direction_ = 1;
}

void Game::rewind() {
  if (history_.empty()) return;
  world_.restore(history_.back());
  std::memcpy(&progress_, history_.back().game_data().data(), sizeof progress_);
  history_.pop_back();
  direction_ = -1;
}

void Game::meet(const Event& event) {
  const Tag kind = event.b.collider_tag;
  const bool from_above = event.normal.y < -0.7f;
  if (kind == Coin) {
    world_.collider(event.b.collider).remove();
    ++progress_.coins;
  } else if (kind == Slime && from_above) {
    world_.body(event.b.body).remove();
    hero_.set_velocity({hero_.velocity().x, -stomp_rebound});
    ++progress_.stomps;
  } else if (kind == Slime || kind == Spikes) {
    progress_.dead = true;
  } else if (kind == Ring && world_.step_count() >= progress_.grips_from) {
    const Body ring = world_.body(event.b.body);
    world_.add_joint({.a = ring, .b = hero_, .anchor = ring.position()});
  } else if (kind == Tripwire) {
    world_.collider(event.b.collider).remove();
    cart_.set_velocity({-cart_start, 0});
  } else if (kind == Cart && !from_above && std::abs(cart_.velocity().x) > knocking_speed) {
    progress_.dazed = dazed_steps;
  } else if (kind == Goal) {
    progress_.won = true;
  }
}

}  // namespace platformer
