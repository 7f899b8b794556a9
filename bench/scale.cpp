// How time and memory grow with the job, up to the limits.
// Usage: bench_scale [bodies|spot|muzzle|joints|parents|parts|ties|many|buried|tiles|full|soak]...
//
// Most rows do one job at a size and at ten times that, so a growth near 10 is linear and one near 100 quadratic.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <carom/carom.hpp>
#include <cmath>
#include <ctime>
#include <functional>
#include <ranges>
#include <string>

#include "support/churn.hpp"

namespace {

using namespace carom;

constexpr float dt = 1 / 60.f;

double megabytes(const World& world) { return static_cast<double>(world.statistics().bytes) / 1e6; }

/// The figures of one job, in order.
struct Sheet {
  std::vector<std::pair<std::string, double>> rows;

  void note(const std::string& name, double value) { rows.emplace_back(name, value); }
  /// Of processor time, for each of `times` calls.
  void time(const std::string& name, const std::function<void()>& work, int times = 1) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < times; ++i) work();
    note(name + ", ms", 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / times);
  }
  /// Of `work` on all of `items`, and of the step that follows.
  void time_each(const std::string& name, World& world, auto&& items, const auto& work) {
    time(name, [&] {
      for (const auto& item : items) work(item);
      world.step(dt);
    });
  }
};

void compare(const std::string& title, int size, const std::function<void(Sheet&, int)>& job) {
  Sheet small;
  Sheet large;
  job(small, size / 10);
  job(large, size);
  fmt::print("{:40} {:10} {:10}  growth\n", title, size / 10, size);
  for (std::size_t i = 0; i < small.rows.size(); ++i) {
    const auto& [name, value] = small.rows[i];
    fmt::print("  {:38} {:10.2f} {:10.2f} {:7.1f}\n", name, value, large.rows[i].second, large.rows[i].second / value);
  }
  std::fflush(stdout);
}

void compare_types(const std::string& title, int size, std::initializer_list<BodyType> types,
                   const std::function<void(Sheet&, int, BodyType)>& job) {
  constexpr std::array names{", dynamic", ", static", ", kinematic", ", bodiless", ", arcade"};
  for (const BodyType type : types)
    compare(title + names[static_cast<std::size_t>(type)], size, [&](Sheet& sheet, int n) { job(sheet, n, type); });
}

Vec2 place_in_rows(int index) {
  const int row = index / 1000;
  return {static_cast<float>(index % 1000), static_cast<float>(2 * row)};
}

void many_bodies(Sheet& sheet, int count) {
  std::vector<std::byte> saved;
  {
    World world;
    sheet.time("add", [&] {
      for (int i = 0; i < count; ++i) world.add({.position = place_in_rows(i)}, {.shape = Box{0.5f, 0.5f}});
    });
    sheet.time("first step", [&] { world.step(dt); });
    sheet.time("step", [&] { world.step(dt); }, 5);
    sheet.note("memory, MB", megabytes(world));
    sheet.time("snapshot", [&] { (void)world.snapshot(); });
    sheet.time("save", [&] { saved = save(world); });
    sheet.time("remove, and step", [&] {
      for (const Body& body : world.bodies()) body.remove();
      world.step(dt);
    });
  }
  sheet.time("load", [&] { (void)load(saved); });
}

void on_one_spot(const std::string& title, const BodyDef& body, const ColliderDef& collider) {
  compare(title + " on one spot", 10'000, [&](Sheet& sheet, int count) {
    World world;
    world.add({.type = BodyType::Static, .position = {0, -1}}, {.shape = Box{2000, 1}});
    world.step(dt);
    for (int i = 0; i < count; ++i) world.add(body, collider);
    sheet.time("first step", [&] { world.step(dt); });
    sheet.time("each of the next 60", [&] { world.step(dt); }, 60);
    sheet.note("memory, MB", megabytes(world));
  });
}

void spots() {
  on_one_spot("Boxes", {}, {.shape = Box{1, 1}});
  on_one_spot("Bouncy bullets", {.velocity = {50, 0}, .ccd = true}, {.shape = Circle{0.1f}, .restitution = 0.8f});
  on_one_spot("Triggers", {.type = BodyType::Kinematic, .velocity = {1, 0}}, {.shape = Circle{1}, .trigger = true});
  on_one_spot("Arcade boxes", {.type = BodyType::Arcade}, {.shape = Box{1, 1}});
  on_one_spot("Debris that meets only the floor", {}, {.shape = Box{1, 1}, .layer = 2, .mask = default_layer});
}

void jointed(Sheet& sheet, int count, bool to_hub) {
  World world;
  Body first;
  sheet.time("add", [&] {
    Body last = first =
        world.add({}, {.shape = to_hub ? Box{0.2f * static_cast<float>(count), 0.1f} : Box{0.1f, 0.1f}});
    world.add_joint({.type = JointType::Weld, .b = first});
    for (int i = 1; i < count; ++i) {
      const Vec2 place{0.1f * static_cast<float>(i), 0};
      const Body link = world.add({.position = place}, {.shape = Box{0.08f, 0.02f}});
      world.add_joint({.a = to_hub ? first : last, .b = link, .anchor = place - Vec2{0.05f, 0}});
      last = link;
    }
  });
  sheet.time("first step", [&] { world.step(dt); });
  sheet.time("step", [&] { world.step(dt); }, 30);
  sheet.note("memory, MB", megabytes(world));
  sheet.time("save and load", [&] { (void)load(save(world)); });
  sheet.time("remove", [&] {
    for (const Body& body : world.bodies()) body.remove();
  });
}

void parents(Sheet& sheet, int count, BodyType type) {
  World world({.gravity = {}});
  Body root;
  sheet.time("add", [&] {
    Body last = root = world.add({.type = BodyType::Kinematic}, {.shape = Circle{0.04f}});
    for (int i = 1; i < count; ++i)
      last = world.add({.type = type, .parent = last, .position = {0.1f, 0}}, {.shape = Circle{0.04f}});
    root.set_type(BodyType::Dynamic);
  });
  root.set_velocity({0, 1});
  sheet.time("step", [&] { world.step(dt); }, 10);
  sheet.time("move the root", [&] { root.set_position(root.position() + Vec2{0, 1}); }, 5);
  sheet.time("scale the root", [&] { root.set_scale(1.1f * root.scale()); }, 5);
  sheet.note("memory, MB", megabytes(world));
  sheet.time("save and load", [&] { (void)load(save(world)); });
  sheet.time("remove the root", [&] { root.remove(); });
}

/// Shots that start on one spot, and pass through each other.
void muzzles() {
  const auto volley = [](const std::string& title, BodyType type, const ColliderDef& shot) {
    compare(title + " from one muzzle", 20'000, [&](Sheet& sheet, int count) {
      World world({.gravity = {}});
      world.add({.type = BodyType::Static, .position = {500, 0}}, {.shape = Box{1, 1000}});
      world.step(dt);
      sheet.time("add", [&] {
        for (const int i : std::views::iota(0, count))
          world.add({.type = type, .velocity = {30, static_cast<float>(i * 37 % 1000) / 100}}, shot);
      });
      sheet.time("first step", [&] { world.step(dt); });
      sheet.time("each of the next 10", [&] { world.step(dt); }, 10);
      sheet.time_each("switch off", world, world.bodies(), [](Body body) { body.set_enabled(false); });
    });
  };
  const ColliderDef by_layer{.shape = Circle{0.1f}, .layer = 2, .mask = default_layer};
  const ColliderDef by_group{.shape = Circle{0.1f}, .group = -1};
  volley("A layer", BodyType::Dynamic, by_layer);
  volley("A group", BodyType::Dynamic, by_group);
  volley("An arcade layer", BodyType::Arcade, by_layer);
  volley("An arcade group", BodyType::Arcade, by_group);
  volley("Triggers", BodyType::Kinematic, {.shape = Circle{0.1f}, .trigger = true, .layer = 2, .mask = default_layer});
}

const ColliderDef block{.shape = Box{0.5f, 0.5f}};

void colliders_of_one(Sheet& sheet, int count, BodyType type) {
  World world({.gravity = {}});
  const Body ship = world.add({.type = type});
  world.step(dt);
  const auto all = std::views::iota(0, count);
  sheet.time_each("add", world, all, [&](int i) { ship.add({.shape = block.shape, .offset = place_in_rows(i)}); });
  const std::vector<Collider> parts = ship.colliders();
  sheet.time_each("set_density", world, parts, [](Collider part) { part.set_density(2); });
  sheet.time_each("set_shape", world, parts, [](Collider part) { part.set_shape(Circle{0.3f}); });
  sheet.time_each("set_layers", world, parts, [](Collider part) { part.set_layers(2, all_layers); });
  sheet.time_each("switch off", world, parts, [](Collider part) { part.set_enabled(false); });
  sheet.time_each("switch on", world, parts, [](Collider part) { part.set_enabled(true); });
  sheet.time_each("ignore as many bodies", world, all,
                  [&](int i) { world.ignore(ship, world.add({.position = place_in_rows(i)}, block)); });
  sheet.time_each("remove those, last first", world, world.bodies() | std::views::drop(1) | std::views::reverse,
                  [](Body body) { body.remove(); });
  sheet.time_each("remove", world, parts, [](Collider part) { part.remove(); });
}

void children_of_one(Sheet& sheet, int count, BodyType type) {
  World world({.gravity = {}});
  const Body first = world.add({}, block);
  const Body second = world.add({.position = {0, -5}}, block);
  world.step(dt);
  sheet.time_each("add", world, std::views::iota(0, count),
                  [&](int i) { world.add({.type = type, .parent = first, .position = place_in_rows(i + 1)}, block); });
  const std::vector<Body> children = first.children();
  sheet.time_each("move", world, children, [](Body child) { child.set_position(child.position() + Vec2{0, 1}); });
  sheet.time_each("set_parent", world, children, [&](Body child) { child.set_parent(second); });
  sheet.time_each("add a joint to each", world, children, [&](Body child) {
    world.add_joint({.a = child, .b = world.add({.position = child.position()}, block)});
  });
  sheet.time_each("remove", world, children, [](Body child) { child.remove(); });
}

void ties_to_one(Sheet& sheet, int count, BodyType type) {
  World world({.gravity = {}});
  const Body hub = world.add({.type = type}, {.shape = Box{2100, 100}});
  world.step(dt);
  std::vector<Body> others;
  for (int i = 0; i < count; ++i) others.push_back(world.add({.position = place_in_rows(i)}, block));
  sheet.time_each("ignore", world, others, [&](Body other) { world.ignore(hub, other); });
  sheet.time_each("add a joint", world, others, [&](Body other) { world.add_joint({.a = hub, .b = other}); });
  sheet.time_each("stop ignoring", world, others, [&](Body other) { world.ignore(hub, other, false); });
  sheet.time_each("set_motor", world, world.joints(), [](Joint joint) { joint.set_motor(Motor{1, 1}); });
  sheet.time("remove the hub", [&] {
    hub.remove();
    world.step(dt);
  });
}

void each_of_many(Sheet& sheet, int count, const BodyDef& kind, const ColliderDef& collider) {
  World world;
  const Body floor = world.add({.type = BodyType::Static, .position = {0, -0.75f}}, {.shape = Box{1e5f, 1}});
  const auto add = [&](int i) {
    BodyDef body = kind;
    body.position = {0.6f * static_cast<float>(i), 0};
    world.add(body, collider);
  };
  const auto others = [&] { return world.bodies() | std::views::drop(1); };
  sheet.time_each("add", world, std::views::iota(0, count), add);
  for (int i = 0; i < 40; ++i) world.step(dt);
  sheet.time_each("wake, and ask what it touches", world, others(), [&](Body body) {
    body.wake();
    (void)body.contacts();
  });
  sheet.time_each("ask if it touches the floor", world, others(),
                  [&](Body body) { (void)world.is_touching(floor.id(), body.id()); });
  sheet.time_each("move", world, others(), [](Body body) { body.set_position(body.position() + Vec2{0.1f, 0}); });
  sheet.time_each("wrap, last first", world, others() | std::views::reverse,
                  [](Body body) { body.set_wrap({WrapMode::Screen, {{-1e5f, -1e5f}, {1e5f, 1e5f}}}); });
  sheet.time_each("remove", world, others(), [](Body body) { body.remove(); });
  sheet.time_each("add again", world, std::views::iota(0, count), add);
  sheet.time_each("remove, last first", world, others() | std::views::reverse, [](Body body) { body.remove(); });
}

void triggers_over_one(Sheet& sheet, int count, BodyType type) {
  World world({.gravity = {}});
  const Body player = world.add({.type = type, .velocity = {0.1f, 0}}, {.shape = Circle{1}});
  sheet.time_each("add", world, std::views::iota(0, count), [&](int) {
    world.add({.type = BodyType::Static}, {.shape = Circle{2}, .trigger = true, .layer = 2, .mask = default_layer});
  });
  sheet.time("step", [&] { world.step(dt); }, 5);
  sheet.time_each("remove each that it touches", world, player.contacts(),
                  [&](const Event& touch) { world.body(touch.b.body).remove(); });
}

Tilemap solid_map(int side, const Tile& tile) {
  return {.columns = static_cast<std::uint32_t>(side),
          .cells = std::vector<TileIndex>(static_cast<std::size_t>(side * side), 1),
          .tiles = {tile}};
}

/// `ground` fills a square of the given side, in which one body after another covers about `cells` square metres.
void buried(Sheet& sheet, int cells, const std::function<void(World&, int)>& ground) {
  const float size = std::sqrt(static_cast<float>(cells));
  const int side = static_cast<int>(size) + 20;
  const float half = size / 2;
  const auto bury = [&](const char* name, BodyDef body, const ColliderDef& collider) {
    World world({.can_sleep = false});
    ground(world, side);
    body.position = {static_cast<float>(side) / 2 + 0.1f, -static_cast<float>(side) / 2 - 0.1f};
    world.add(body, collider);
    sheet.time(name, [&] { world.step(dt); }, 4);
  };
  bury("a box", {}, {.shape = Box{size, size}});
  bury("a ball that bounces", {.velocity = {5, 0}}, {.shape = Circle{half}, .restitution = 0.5f});
  bury("a capsule", {.ccd = true}, {.shape = Capsule{{-half, 0}, {half, 0}, half / 2}});
  bury("a polygon", {.angular_velocity = 1}, {.shape = Polygon{{{-half, -half}, {half, -half}, {0, half}}}});
  bury("an arcade box", {.type = BodyType::Arcade}, {.shape = Box{size, size}});
  bury("a character", {.type = BodyType::Arcade, .arcade = {.character = Character{}}}, {.shape = Box{size, size}});
  bury("a trigger", {.type = BodyType::Kinematic, .velocity = {20, 0}}, {.shape = Box{size, size}, .trigger = true});
}

void burials() {
  const auto in = [](const std::string& title, const std::function<void(World&, int)>& ground) {
    compare("Buried in " + title, 2000, [&](Sheet& sheet, int cells) { buried(sheet, cells, ground); });
  };
  const auto tiles = [](const Tile& tile) {
    return [tile](World& world, int side) { world.add({.type = BodyType::Static}, {.shape = solid_map(side, tile)}); };
  };
  in("tiles", tiles({}));
  in("tagged tiles", tiles({.tag = 1}));
  in("trigger tiles", tiles({.trigger = true}));
  in("static boxes", [](World& world, int side) {
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      world.add({.type = BodyType::Static, .position = {static_cast<float>(i % side), -static_cast<float>(row)}},
                {.shape = Box{1, 1}});
    }
  });
}

void ship_on_boxes(Sheet& sheet, int count) {
  World world;
  const Body ship = world.add({.velocity = {0, -40}, .ccd = true});
  for (int i = 0; i < count; ++i) {
    const float x = 0.5f * static_cast<float>(i);
    world.add({.type = BodyType::Static, .position = {x, -1}}, block);
    ship.add({.shape = block.shape, .offset = {x, 0}});
  }
  sheet.time("step", [&] { world.step(dt); }, 4);
}

void setting_tiles(Sheet& sheet, int cells, const Tile& tile) {
  World world({.gravity = {}});
  const int side = static_cast<int>(std::sqrt(cells));
  const auto size = static_cast<float>(side);
  const Collider map = world.add({.type = BodyType::Static}).add({.shape = solid_map(side, tile)});
  const Body sensor = world.add({.type = BodyType::Kinematic, .position = {size / 2, -size / 2}},
                                {.shape = Box{size, size}, .trigger = true});
  world.step(dt);
  const auto all = std::views::iota(0, side * side);
  sheet.time_each("clear", world, all, [&](int i) { map.set_tile({i % side, i / side}, 0); });
  sheet.time_each("fill", world, all, [&](int i) { map.set_tile({i % side, i / side}, 1); });
  sheet.time("remove the trigger", [&] {
    sensor.remove();
    world.step(dt);
  });
}

/// Adds until the world refuses.
void fill(const std::function<void(World&, int)>& add) {
  World world;
  const std::clock_t start = std::clock();
  try {
    for (int i = 0;; ++i) add(world, i);
  } catch (const Error& error) {
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    fmt::print("  {:5.1f} s {:6.0f} MB  {}\n", seconds, megabytes(world), error.what());
  }
}

void fill_to_each_limit() {
  fmt::print("Until a limit\n");
  fill([](World& world, int i) { world.add({.position = place_in_rows(i)}, {.shape = Box{0.5f, 0.5f}}); });
  Body body;
  fill([&](World& world, int i) {
    if (i == 0) body = world.add({.type = BodyType::Static});
    body.add({.shape = Circle{0.4f}, .offset = place_in_rows(i)});
  });
  fill([&](World& world, int i) {
    if (i % 10 == 0) body = world.add({.position = place_in_rows(i)});
    world.add_joint({.b = body});
  });
  Chain chain;
  for (int i = 0; i < 100'000; ++i) chain.points.push_back({0.1f * static_cast<float>(i), static_cast<float>(i % 2)});
  fill([&](World& world, int) { world.add({.type = BodyType::Static}, {.shape = chain}); });
  const ColliderDef map{.shape = Tilemap{.columns = 4096, .cells = std::vector<TileIndex>(1 << 24, 1), .tiles = {{}}}};
  fill([&](World& world, int) { world.add({.type = BodyType::Static}, map); });
  fill([](World& world, int) { world.add_rope({.segments = 1000}); });
  fill([](World& world, int) { world.add_rope({.segments = 1}); });
  fill([](World& world, int) { world.add_emitter({}); });
  fill([](World& world, int) { world.add_tween({}); });
  fill([](World& world, int) { world.add_timer({}); });
}

void soak() {
  fmt::print("Adding and removing everything, in each step\n");
  testing::Churn churn;
  for (int step = 1; step <= 1'000'000; ++step) {
    churn.advance();
    if (step == 1000 || step == 10'000 || step == 100'000 || step % 250'000 == 0)
      fmt::print("  after {:7} steps {:9} bytes\n", step, churn.world.statistics().bytes);
  }
}

}  // namespace

int main(int count, char** arguments) try {
  const auto wanted = [&](std::string_view part) {
    return count == 1 || std::find(arguments + 1, arguments + count, part) != arguments + count;
  };
  if (wanted("bodies")) compare("Falling boxes", 1'000'000, many_bodies);
  if (wanted("spot")) spots();
  if (wanted("muzzle")) muzzles();
  if (wanted("joints")) {
    compare("A chain of joints", 10'000, [](Sheet& sheet, int size) { jointed(sheet, size, false); });
    compare("Joints to one body", 10'000, [](Sheet& sheet, int size) { jointed(sheet, size, true); });
  }
  using enum BodyType;
  if (wanted("parents")) compare_types("A chain of parents", 10'000, {None, Kinematic, Dynamic}, parents);
  if (wanted("parts")) {
    compare_types("Colliders of one body", 5000, {Dynamic, Static, Kinematic, Arcade}, colliders_of_one);
    compare_types("Children of one body", 5000, {None, Kinematic, Dynamic}, children_of_one);
  }
  if (wanted("ties")) compare_types("Ties to one body", 5000, {Dynamic, Static, Kinematic}, ties_to_one);
  if (wanted("many")) {
    compare_types("Bodies on one floor", 10'000, {Dynamic, Arcade},
                  [](Sheet& sheet, int size, BodyType type) { each_of_many(sheet, size, {.type = type}, block); });
    compare_types("Triggers over one body", 10'000, {Dynamic, Arcade}, triggers_over_one);
  }
  if (wanted("buried")) {
    burials();
    compare("A fast ship of boxes lands on as many", 2000, ship_on_boxes);
  }
  if (wanted("tiles")) {
    compare("Tiles under a trigger", 10'000, [](Sheet& sheet, int size) { setting_tiles(sheet, size, {}); });
    compare("Tagged tiles under a trigger", 10'000,
            [](Sheet& sheet, int size) { setting_tiles(sheet, size, {.tag = 1}); });
  }
  if (wanted("full")) fill_to_each_limit();
  if (wanted("soak")) soak();
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
