// Random levels and inputs, in metres and pixels at three step rates.
#include "arcade/playroom.hpp"
#include "support/brute_force.hpp"
#include "support/random_edits.hpp"

namespace carom::testing {
namespace {

constexpr int room_columns = 24;
constexpr int room_rows = 12;

/// A walled room of random tiles, with thin walls at any angle and moving blocks. Its top left cells are free.
class Room {
 public:
  Room(const WorldDef& units, unsigned seed)
      : world(units),
        random(seed),
        cell(0.32f * units.units_per_meter),
        down(units.up == Up::NegativeY ? 1.f : -1.f),
        origin(seed % 3 == 0 ? cell * Vec2{1234.567f, -765.4321f} : Vec2{}) {
    std::vector<std::string> lines(room_rows, std::string(room_columns, '#'));
    for (int row = 1; row < room_rows - 1; ++row) {
      for (int column = 1; column < room_columns - 1; ++column) {
        lines[row][column] = row < 4 || row == room_rows - 2 || !random.one_in(4) ? '.' : "###-/\\_^o"[random.below(9)];
      }
    }
    const Tilemap map = map_of({lines.begin(), lines.end()}, cell);
    world.add({.type = BodyType::Static, .position = origin}, {.shape = map});
    for (int row = 0; row < room_rows; ++row) {
      for (int column = 0; column < room_columns; ++column)
        note_tile(lines[row][column], static_cast<float>(column), static_cast<float>(row));
    }
    for (int i = 0; i < 3; ++i) {
      const Vec2 middle{random.real(3, 21), random.real(5.5f, 8.5f)};
      const Vec2 half = random.point(1.4f);
      thin_walls.push_back({widened({at(middle - half), at(middle + half)})});
      walls.push_back(thin_walls.back());
      world.add({.type = BodyType::Static}, {.shape = Segment{at(middle - half), at(middle + half)}});
    }
  }

  [[nodiscard]] Vec2 at(Vec2 cells) const { return origin + cell * Vec2{cells.x, down * cells.y}; }

  World world;
  Random random;
  float cell;
  float down;
  Vec2 origin;
  std::vector<Figure> walls;
  std::vector<Figure> thin_walls;

 private:
  void note_tile(char symbol, float x, float y) {
    const float inset = symbol == '_' ? 0.375f : 0;
    std::vector<Vec2> corners{at({x, y + inset}), at({x + 1, y + inset}), at({x + 1, y + 1 - inset}),
                              at({x, y + 1 - inset})};
    if (symbol == '/' || symbol == '\\') corners.erase(corners.begin() + (symbol == '/' ? 0 : 1));
    if (std::string_view("#/\\_^").find(symbol) != std::string_view::npos) walls.push_back({widened(corners)});
  }
};

struct Player {
  Body body;
  Figure figure;
  Vec2 last{};
  float move = 0;
};

Player add_player(Room& room, int index) {
  const float size = room.cell * room.random.real(0.2f, 0.5f);
  const std::array<Shape, 3> shapes{Box{2 * size, 2 * size}, Circle{size},
                                    Capsule{{0, -size / 2}, {0, size / 2}, size / 2}};
  const Shape& shape = shapes[index % 3];
  const Character character{
      .step_height = 0.3f * room.cell, .snap = 0.3f * room.cell, .corner_correction = 0.2f * room.cell};
  const Body body = room.world.add({.type = BodyType::Arcade,
                                    .position = room.at({2 + 2 * static_cast<float>(index), 2}),
                                    .arcade = {.character = index < 6 ? std::optional(character) : std::nullopt}},
                                   {.shape = shape, .restitution = index == 7 ? 0.8f : 0});
  return {body, figure_of(shape), body.position()};
}

using RoomCase = std::tuple<bool, int, unsigned>;
class RandomLevels : public ::testing::TestWithParam<RoomCase> {
 protected:
  Room room{std::get<0>(GetParam()) ? pixels : meters,
            std::get<2>(GetParam()) * 1000 + static_cast<unsigned>(std::get<1>(GetParam())) + std::get<2>(GetParam())};
  int hz = std::get<1>(GetParam());
  float step = 1 / static_cast<float>(hz);
};

TEST_P(RandomLevels, NoBodyIsEverInsideOrBeyondAWall) {
  std::vector<Player> players;
  for (int index = 0; index < 9; ++index) players.push_back(add_player(room, index));
  const Body piston = add_block(room.world, room.at({12, 7}), {2 * room.cell, room.cell}, BodyType::Kinematic);
  room.world.add({.position = room.at({21, 2})}, {.shape = Box{room.cell, room.cell}});
  const double allowed = 0.004 * room.cell + 1.5e-6 * norm(room.origin);
  for (int tick = 0; tick < 10 * hz; ++tick) {
    const float time = static_cast<float>(tick) * step;
    piston.move_to(room.at({12 + 9 * std::sin(time), 7 + 3 * std::sin(2.3f * time)}), 0.5f * std::sin(time));
    for (Player& player : players) {
      if (room.random.one_in(static_cast<unsigned>(hz))) player.move = room.cell * room.random.real(-14, 14);
      Vec2 velocity{player.move, player.body.velocity().y};
      if (room.random.one_in(static_cast<unsigned>(hz))) velocity.y = -room.down * room.cell * room.random.real(5, 20);
      if (room.random.one_in(3 * static_cast<unsigned>(hz))) velocity = room.cell * room.random.point(600);
      player.body.set_velocity(velocity);
    }
    room.world.step(step);
    for (Player& player : players) {
      const Vec2 place = player.body.position();
      const Figure placed = player.figure.placed(Pose{place});
      ASSERT_TRUE(std::fabs(place.x - room.at({12, 6}).x) < 11 * room.cell &&
                  std::fabs(place.y - room.at({12, 6}).y) < 5 * room.cell)
          << tick;
      for (const Figure& wall : room.walls) {
        if (length(wall.points[0] - core::wide(place)) > 5 * room.cell) continue;
        ASSERT_GT(separation(placed, wall), -allowed) << "body " << player.body.id().index << " in step " << tick;
      }
      // A move that is shorter than the body cannot have gone round the end of a wall that it crosses.
      for (const Figure& wall : room.thin_walls) {
        const bool crossed = separation({widened({player.last, place})}, wall) < 0;
        ASSERT_FALSE(crossed && norm(place - player.last) < 0.4f * room.cell) << tick;
      }
      player.last = place;
    }
  }
}

TEST_P(RandomLevels, NoBodyIsEverStuckOnFlatGround) {
  for (int index = 0; index < 9; ++index) {
    const Body body = add_player(room, index).body;
    body.colliders()[0].set_material({});
    body.set_position(room.at({12, 10.5f}));
    for (int tick = 0; tick < hz; ++tick) room.world.step(step);
    for (int leg = 0; leg < 12; ++leg) {
      const float start = body.position().x;
      const float speed = room.cell * room.random.real(0.2f, 30) * (start < room.at({12, 0}).x ? 1.f : -1.f);
      for (int tick = 0; tick < hz / 4; ++tick) {
        body.set_velocity({speed, body.velocity().y});
        room.world.step(step);
        ASSERT_TRUE(body.arcade_status().grounded);
      }
      const int ticks = hz / 4;
      ASSERT_NEAR(body.position().x - start, speed * step * static_cast<float>(ticks),
                  1e-3f * room.cell + 3e-6f * norm(room.origin))
          << index;
    }
    body.remove();
  }
}

// Hills of walkable slopes and low stairs, with loose slabs, bridges and lifts set into them.
class Trail {
 public:
  Trail(World& world, Random& random, float meter, float down)
      : world_(world), random_(random), meter_(meter), down_(down) {
    add_ground({3, 0});
    for (int stretch = 0; stretch < 14; ++stretch) {
      const float length = random.real(0.6f, 2);
      const unsigned kind = random.below(6);
      if (kind < 2) add_ground({length, length * random.real(-0.9f, 0.9f)});
      if (kind == 2) end_.y += random.real(-0.08f, 0.08f);
      if (kind == 3) add_slabs(length);
      if (kind == 4) add_bridge(length);
      if (kind == 5) add_lift(length);
      add_ground({random.real(0.5f, 1), 0});
    }
    add_ground({8, 0});
  }

  [[nodiscard]] Vec2 at(Vec2 meters) const { return meter_ * Vec2{meters.x, down_ * meters.y}; }
  [[nodiscard]] float length() const { return meter_ * (end_.x - 8); }

 private:
  void add_ground(Vec2 way) {
    const Vec2 to = end_ + way;
    world_.add({.type = BodyType::Static},
               {.shape = Polygon{{at(end_), at(to), at(to + Vec2{0, 3}), at(end_ + Vec2{0, 3})}}});
    end_ = to;
  }
  Body add_box(BodyDef body, Vec2 center, Vec2 size) {
    body.position = at(center);
    return world_.add(body, {.shape = Box{meter_ * size.x, meter_ * size.y}});
  }
  void add_slabs(float length) {
    for (const float place : {0.25f, 0.75f})
      add_box({.mass = random_.real(2, 100)}, end_ + Vec2{place * length, 0.1f}, {0.5f * length - 0.005f, 0.2f});
    end_.y += 0.2f;
    add_ground({length, 0});
    end_.y -= 0.2f;
  }
  void add_bridge(float length) {
    Body last;
    for (int i = 0; i < 4; ++i) {
      const Body plank = add_box({.mass = random_.real(2, 20)}, end_ + Vec2{length / 8, 0.03f}, {length / 4, 0.06f});
      world_.add_joint({.a = last, .b = plank, .anchor = at(end_ + Vec2{0, 0.03f})});
      last = plank;
      end_.x += length / 4;
    }
    world_.add_joint({.b = last, .anchor = at(end_ + Vec2{0, 0.03f})});
  }
  void add_lift(float length) {
    const Body lift = add_box({.type = random_.one_in(2) ? BodyType::Kinematic : BodyType::Static},
                              end_ + Vec2{length / 2, 0.23f}, {length, 0.4f});
    world_.add_tween({.body = lift,
                      .y = at(end_ + Vec2{0, 0.17f}).y,
                      .duration = random_.real(0.2f, 1),
                      .runs = 1000,
                      .yoyo = true});
    end_.x += length;
  }

  World& world_;
  Random& random_;
  float meter_;
  float down_;
  /// In metres, with y down.
  Vec2 end_{-1, 0};
};

TEST_P(RandomLevels, ACharacterNeverLosesItsPaceOnWalkableGround) {
  const float meter = room.cell / 0.32f;
  for (int shape = 0; shape < 3; ++shape) {
    World world(std::get<0>(GetParam()) ? pixels : meters);
    const Trail trail(world, room.random, meter, room.down);
    const std::array<Shape, 3> shapes{Box{0.24f * meter, 0.48f * meter}, Circle{0.24f * meter},
                                      Capsule{{0, -0.12f * meter}, {0, 0.12f * meter}, 0.12f * meter}};
    const float pace = meter * room.random.real(1, 5);
    const Body hero = world.add({.type = BodyType::Arcade,
                                 .position = trail.at({0, -0.24f}),
                                 .mass = 70,
                                 .arcade = {.character = Character{.step_height = 0.12f * meter, .snap = 0.12f * meter},
                                            .platformer = Platformer{.run_speed = pace}}},
                                {.shape = shapes[shape]});
    hero.control({.move = 1});
    for (int tick = 0; tick < hz / 4; ++tick) world.step(step);
    for (float x = hero.position().x; x < trail.length();) {
      world.step(step);
      ASSERT_NEAR(hero.position().x - std::exchange(x, hero.position().x), pace * step, 0.1f * pace * step)
          << shape << " at " << hero.position();
      ASSERT_TRUE(hero.arcade_status().grounded) << shape << " at " << hero.position();
    }
  }
}

// Wherever its play has taken it, with the stick held either way it stands or falls, and where it stands it can jump
// unless something overhangs it.
TEST_P(RandomLevels, ACharacterIsNeverTrappedAndNeverHangsInTheAir) {
  World& world = room.world;
  for (int i = 0; i < 6; ++i) {
    const Vec2 size = room.cell * Vec2{room.random.real(0.4f, 1.5f), room.random.real(0.4f, 1)};
    world.add({.position = room.at({4 + 3 * static_cast<float>(i), 3}), .mass = room.random.real(2, 100)},
              {.shape = i % 3 == 0 ? Shape{Circle{size.y / 2}} : Shape{Box{size.x, size.y}}});
  }
  const Body ferry =
      add_block(world, room.at({3, 3.8f}), {2 * room.cell, 0.2f * room.cell}, BodyType::Kinematic, side::top);
  world.add_tween({.body = ferry, .x = room.at({21, 0}).x, .duration = 4, .runs = 1000, .yoyo = true});
  const auto play = [&](float seconds) {
    for (long tick = std::lround(seconds / step); tick > 0; --tick) world.step(step);
  };
  for (int index = 0; index < 12; ++index) {
    const Body hero = add_player(room, index % 3).body;
    hero.set_position(room.at({room.random.real(2, 22), 1.6f}));
    hero.set_mass(70);
    hero.set_arcade({.character = hero.arcade().character, .platformer = Platformer{}});
    for (int leg = 0; leg < 4; ++leg) {
      hero.control({.move = room.random.real(-1, 1), .jump = room.random.one_in(2)});
      play(room.random.real(0.2f, 0.8f));
      hero.control({.move = static_cast<float>(room.random.below(3)) - 1});
      Vec2 place = hero.position();
      int hanging = 0;
      for (int tick = 0; tick < hz; ++tick) {
        world.step(step);
        const bool has_moved = norm(hero.position() - place) > 0.1f * room.cell;
        if (has_moved) place = hero.position();
        hanging = has_moved || hero.arcade_status().grounded ? 0 : hanging + 1;
        ASSERT_LT(hanging, hz / 2) << index << " at " << hero.position();
      }
      hero.control({});
      play(0.1f);
      World probe = world.fork();
      const bool has_headroom = probe.body(hero.id()).move_and_slide({0, -0.5f * room.down * room.cell}).hits.empty();
      if (!hero.arcade_status().grounded || !has_headroom) continue;
      hero.control({.jump = true});
      bool is_free = false;
      for (int tick = 0; tick < hz / 10; ++tick) {
        world.step(step);
        is_free |= !hero.arcade_status().grounded;
      }
      ASSERT_TRUE(is_free) << index << " at " << hero.position();
    }
    hero.remove();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomLevels,
                         ::testing::Combine(::testing::Bool(), ::testing::Values(30, 60, 144),
                                            ::testing::Range(0U, 3U)));

}  // namespace
}  // namespace carom::testing
