#include "support/sealed.hpp"

#include <algorithm>
#include <cfloat>
#include <cstring>

#include "save/saved_layouts.hpp"
#include "support/scenes.hpp"

namespace carom::fuzz {
namespace {

using core::Codec;

constexpr std::size_t file_size_at = 12, first_section_at = 20, section_size_at = 4, section_header = 12,
                      checksum_size = 4;

std::uint64_t size_at(const std::string& file, std::size_t at) {
  return core::Reader(bytes_of(file).subspan(at)).get_fixed(8);
}

void put_at(std::string& file, std::size_t at, std::uint64_t number, core::u32 size) {
  core::Writer writer;
  writer.put_fixed(number, size);
  file.replace(at, size, text_of(writer.bytes));
}

/// From the last to the first, so that an inner file is done before the one around it.
void repair_checksums(std::string& file) {
  for (std::size_t at = file.size(); at > 0 && (at = file.rfind("CAROM", at - 1)) != std::string::npos;) {
    if (at + first_section_at > file.size()) continue;
    const std::uint64_t size = size_at(file, at + file_size_at);
    if (size < first_section_at + checksum_size || size > file.size() - at) continue;
    const core::u32 checksum = core::checksum_of(bytes_of(file).subspan(at, size - checksum_size));
    put_at(file, at + size - checksum_size, checksum, checksum_size);
  }
}

using Places = std::vector<std::pair<const Codec*, void*>>;

void collect_places(const Codec& codec, const void* value, Random& random, Places& places) {
  if (codec.count != nullptr || codec.fields.empty()) places.emplace_back(&codec, const_cast<void*>(value));
  if (codec.count == nullptr) {
    for (const Codec::Field& field : codec.fields) collect_places(*field.codec, field_of(value, field), random, places);
  } else if (const std::size_t count = codec.count(value); codec.kind == Codec::Kind::Choice) {
    collect_places(*codec.fields[count].codec, codec.items(value), random, places);
  } else if (count > 0 && !codec.fields.empty()) {
    const Codec& item = *codec.fields[0].codec;
    collect_places(item, static_cast<const std::byte*>(codec.items(value)) + random.below(count) * item.size, random,
                   places);
  }
}

/// A new choice holds nothing, which cannot be written.
void fill_choices(const Codec& codec, void* value, Random& random) {
  if (codec.kind == Codec::Kind::Choice) {
    std::size_t index = random.below(codec.fields.size());
    while (codec.fields[index].codec == nullptr) index = random.below(codec.fields.size());
    fill_choices(*codec.fields[index].codec, codec.make(value, index), random);
  } else if (codec.count == nullptr) {
    for (const Codec::Field& field : codec.fields)
      fill_choices(*field.codec, static_cast<std::byte*>(value) + field.offset, random);
  }
}

// Small, since an input is at most 16 kB.
void build_puddle(World& world) {
  world.add({.type = BodyType::Static}, {.shape = Chain{{{-1, 2}, {-1, 0}, {1, 0}, {1, 2}}}});
  const Body boat = world.add({.position = {0, 0.6f}}, {.shape = Box{0.4f, 0.1f}});
  world.add_cable({.head = {.point = {0, 1.5f}}, .tail = {boat}, .length = 1, .link_length = 0.4f});
  world.add_soft_body(
      {.shape = Box{0.4f, 0.2f}, .position = {0.6f, 0.1f}, .spacing = 0.2f, .material = {.tear_strain = 1}});
  world.add_fluid({.spacing = 0.1f}).fill(Box{0.4f, 0.3f}, {{-0.7f, 0.2f}});
  world.add_fluid({.kind = FluidKind::Sand}).fill(Box{0.2f, 0.2f}, {{0, 0.2f}});
}

// In turn, each of the commands on matter.
void stir_puddle(World& world) {
  const Fluid water = world.fluids()[0];
  const SoftBody jelly = world.soft_bodies()[0];
  const std::array<std::function<void()>, 14> edits{
      [&] { water.set_spouts({{.position = {-0.5f, 1}, .velocity = {0, -1}, .width = 0.1f}}); },
      [&] { water.add({{.position = {0.3f, 1}}}); },
      [&] { water.push(Circle{0.3f}, {{-0.7f, 0.2f}}, {1, 1}); },
      [&] { water.drain(Circle{0.1f}, {{-0.7f, 0.1f}}); },
      [&] { water.fill(Circle{0.1f}, {{-0.5f, 1.5f}}); },
      [&] { water.set_definition(water.definition()); },
      [&] { jelly.attach(world.bodies()[1], jelly.position(), 0.2f); },
      [&] { jelly.apply_impulse({0, 0.1f}); },
      [&] { jelly.set_material({.yield_strain = 0.1f}); },
      [&] { jelly.detach(world.bodies()[1]); },
      [&] { jelly.set_position({0.5f, 0.5f}); },
      [&] { jelly.cut({0.5f, -1}, {0.5f, 2}); },
      [&] { world.add_soft_body({.shape = Circle{0.1f}, .position = {0, 2}, .spacing = 0.1f}).remove(); },
      [&] {
        world.add_cable({.head = {.point = {0.5f, 2}}, .tail = {.point = {1, 2}}, .length = 0.6f, .link_length = 0.3f});
      }};
  edits[world.step_count() % edits.size()]();
  world.step(1 / 60.f);
}

void build_quarry(World& world) {
  const Breakable brittle{.strength = 1, .pieces = 3};
  world.add({.type = BodyType::Static},
            {.shape = Tilemap{.columns = 3, .cells = {1, 1, 1, 1, 0, 1}, .tiles = {{}}}, .breakable = Breakable{}});
  world.add({.type = BodyType::Static, .position = {5, 0}},
            {.shape = region_from_heights({1, 2, 1, 3}, 20, -1), .breakable = Breakable{}});
  world.add({.position = {1, 1}, .velocity = {0, -10}}, {.shape = Box{1, 1}, .breakable = brittle});
}

void dig_quarry(World& world) {
  const auto x = static_cast<float>(world.step_count());
  if (world.step_count() % 3 == 0) world.carve(Box{0.5f, 0.5f}, {{x, 0}});
  if (world.step_count() % 3 == 1) world.fill(Box{0.5f, 0.5f}, {{x, 0}});
  if (world.step_count() % 3 == 2) world.slice({0, 0.4f}, {2, 0.6f});
  world.step(1 / 60.f);
}

}  // namespace

void for_each_sample_world(const std::function<void(World&, const std::function<void()>&)>& visit) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    World world(seed % 3 == 0 ? pixels : meters);
    testing::RandomEditor editor(seed, 6, seed % 2 == 0);
    if (seed % 4 < 2) editor.start_breaking();
    const auto play = [&] {
      for (int i = 0; i < 4; ++i) editor.edit(world);
      world.step(editor.time_step());
    };
    for (int i = 0; i < 30; ++i) play();
    visit(world, play);
  }
  for (int steps = 0; steps < 12; steps += 2) {
    for (const auto& [build, edit] : {std::pair(&build_puddle, &stir_puddle), std::pair(&build_quarry, &dig_quarry)}) {
      World world;
      build(world);
      for (int i = 0; i < steps; ++i) edit(world);
      visit(world, [&world, play = edit] { play(world); });
    }
  }
  for (const std::string& text : project_scenes()) {
    Scene scene = open_scene(text);
    if (scene.world().statistics().bodies > 12) continue;
    visit(scene.world(), [&] { accepted([&] { scene.step(1 / 10.f); }); });
  }
}

void mutate_value(const Codec& whole, void* root, Random& random) {
  Places places;
  collect_places(whole, root, random, places);
  const auto [codec, value] = random.among(places);
  const auto store = [&](auto number) {
    std::memcpy(value, &number, codec->size);
  };  // little-endian, as libFuzzer's hosts are
  const double number = awkward_number(random);
  switch (codec->kind) {
    case Codec::Kind::Flag:
      return store(core::scalar_bits(*codec, value) == 0);
    case Codec::Kind::Float:
      return store(static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX)));
    case Codec::Kind::Double:
      return store(number);
    case Codec::Kind::Unsigned:
    case Codec::Kind::Signed:
      return store(static_cast<std::int64_t>(std::clamp(number, -9e18, 9e18)));
    case Codec::Kind::Choice:
      return fill_choices(*codec, value, random);
    case Codec::Kind::List:
    case Codec::Kind::Optional:
      return fill_choices(*codec->fields[0].codec, codec->make(value, 0), random);
    default:
      codec->make(value, random.below(codec->count(value) + 2));
  }
}

std::string mutate_save(const std::string& input, Random& random) {
  core::SavedState saved;
  if (random.one_in(3) || !accepted([&] { saved = core::decode_save(bytes_of(input)); }))
    return mutate_sealed(input, random);
  const auto mutate_one = [&](auto&... parts) {
    unsigned chosen = random.below(sizeof...(parts));
    ((chosen-- == 0 ? mutate_value(parts, random) : void()), ...);
  };
  mutate_one(saved.world, saved.bodies, saved.bodies, saved.bodies, saved.colliders, saved.colliders, saved.joints,
             saved.touches, saved.things, saved.things, saved.last_step, saved.cache);
  return text_of(core::encode_save(saved));
}

std::string mutate_sealed(const std::string& input, Random& random) {
  std::vector<std::size_t> sections;
  for (std::size_t at = first_section_at; at + section_header <= input.size();) {
    const std::uint64_t size = size_at(input, at + section_size_at);
    if (size > input.size() - at - section_header) break;
    sections.push_back(at);
    at += section_header + size;
  }
  std::string file = input;
  if (sections.empty() || random.one_in(10)) {
    file = mutate_bytes(input);
  } else {
    const std::size_t at = random.among(sections), size = size_at(input, at + section_size_at);
    const std::string content = mutate_bytes(input.substr(at + section_header, size));
    file.replace(at + section_header, size, content);
    put_at(file, at + section_size_at, content.size(), 8);
  }
  if (file.size() >= first_section_at && !random.one_in(50)) put_at(file, file_size_at, file.size(), 8);
  repair_checksums(file);
  return file;
}

Texts sealed_words() {
  Texts words{"CAROMSAV", "CAROMREC", "CAROMSTG", "PROP", "solv", "scen", "game"};
  Random random(0);
  for (int i = 0; i < 200; ++i) {
    const double number = std::clamp(awkward_number(random), -9e18, 9e18);
    words.insert(words.end(), {text_of(core::encoded(number)), text_of(core::encoded(static_cast<float>(number))),
                               text_of(core::encoded(static_cast<std::uint64_t>(std::abs(number))))});
  }
  return words;
}

}  // namespace carom::fuzz
