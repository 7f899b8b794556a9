// Saves, with a scene's names in them, and those of a puppet's stage.
#include "carom/save.hpp"

#include "carom/puppet.hpp"
#include "save/saved_layouts.hpp"
#include "scenes/scene_block.hpp"
#include "support/sealed.hpp"

namespace carom::fuzz {
namespace {

void run_stage(std::string_view input) {
  PuppetStage stage;
  if (!accepted([&] { stage.load(bytes_of(input)); })) return;
  accepted([&] { stage.step(1 / 60.); });
  PuppetStage copy;
  copy.load(stage.save());
  expect(copy.hash() == stage.hash(), "a save gives back the stage that made it");
}

void run(std::string_view input) {
  if (input.starts_with(core::stage_file.magic)) return run_stage(input);
  Snapshot snapshot;
  if (!accepted([&] { snapshot = load(bytes_of(input)); })) return;
  accepted([&] { (void)io::SceneBlock::of(snapshot); });
  World world;
  world.restore(snapshot);
  world.step(1 / 60.f);
  if (input.size() % 8 == 0) (void)diff(bytes_of(input), save(world));
  try_out(world, 1);
}

Texts seeds() {
  Texts seeds = project_files("tests/rewind", ".save");
  PuppetStage stage;
  Marionette(stage).drive(stage, 1 / 60.);
  seeds.push_back(text_of(stage.save()));
  io::Names names;
  names.of<Body>().give("ball", {1, 1}, 0);
  const core::Bytes block = io::SceneBlock{.names = names}.to_bytes();
  for_each_sample_world([&](World& world, const std::function<void()>& play) {
    for (int i = 0; i < 6; ++i) play();
    const core::Bytes plain = save(world);
    core::SavedState saved = core::decode_save(plain);
    saved.scene_data = block;
    seeds.push_back(text_of(core::encode_save(saved)));
  });
  return seeds;
}

}  // namespace

const Target target{.run = run, .seeds = seeds, .words = sealed_words, .mutate = mutate_save};

}  // namespace carom::fuzz
