// `carom diff`: names the bodies and fields in which two saves differ.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>

#include "carom/files.hpp"
#include "carom/save.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "scenes/scene_block.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

struct Save {
  std::vector<std::byte> bytes;
  io::Names names;

  explicit Save(const std::string& path) : bytes(read_bytes(path)) {
    try {
      if (auto block = io::SceneBlock::of(load(bytes)); block && block->names) names = std::move(*block->names);
    } catch (const Error& error) {
      throw Error(path, error.cause());
    }
  }
};

/// Such as `body 3 "ball", `, or nothing for an empty id.
template <class Handle>
std::string label(const char* kind, Id<Handle> id, const io::NameLog<Handle>& first,
                  const io::NameLog<Handle>& second) {
  if (id == Id<Handle>{}) return "";
  const std::string_view name = first.name(id).empty() ? second.name(id) : first.name(id);
  return fmt::format("{} {}{}, ", kind, id.index, name.empty() ? "" : " " + io::in_quotes(name));
}

void compare(const std::array<std::string, 2>& paths) {
  const Save first(paths[0]);
  const Save second(paths[1]);
  const std::vector<SaveDifference> differences = diff(first.bytes, second.bytes);
  Output output("-");
  for (const SaveDifference& each : differences) {
    const std::string whose =
        label("body", each.body, first.names.of<Body>(), second.names.of<Body>()) +
        label("collider", each.collider, first.names.of<Collider>(), second.names.of<Collider>()) +
        label("joint", each.joint, first.names.of<Joint>(), second.names.of<Joint>());
    output.write(
        fmt::format("{}{}: {} | {}\n", whose.empty() ? "world, " : whose, each.field, each.first, each.second));
  }
  output.finish();
  if (!differences.empty()) throw CheckFailed();
}

}  // namespace

void add_diff_command(CLI::App& app) {
  const auto paths = std::make_shared<std::array<std::string, 2>>();
  CLI::App* command = app.add_subcommand("diff", "Name the bodies and fields in which two saves differ");
  command->add_option("FIRST", paths->front(), "A save")->required()->type_name("");
  command->add_option("SECOND", paths->back(), "Another")->required()->type_name("");
  command->callback([paths] { compare(*paths); });
}

}  // namespace carom::cli
