// `carom verify`: plays a recording, and says whether this build gives the same hashes.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "carom/files.hpp"
#include "carom/recording.hpp"
#include "carom/save.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "scenes/trace.hpp"

namespace carom::cli {
namespace {

/// Returns whether every step matches.
bool report_on(Replay replay) {
  if (replay.revision() != simulation_revision()) {
    print(fmt::format("made under simulation revision {}; this is revision {}, whose results differ\n",
                      replay.revision(), simulation_revision()));
    return false;
  }
  if (const std::optional<std::uint64_t> position = replay.verify()) {
    print(fmt::format("step {} of {} is the first that differs (the world's step count is then {})\n", *position,
                      replay.length(), replay.world().step_count()));
    return false;
  }
  print(
      fmt::format("all {} steps match; the last hash is {}\n", replay.length(), io::hash_text(replay.world().hash())));
  return true;
}

void verify(const std::string& path) {
  const std::vector<std::byte> bytes = read_bytes(path);
  try {
    if (!report_on(Replay(bytes))) throw CheckFailed();
  } catch (const Error& error) {
    if (error.argument() != "recording") throw;
    throw Error(path, error.cause());
  }
}

}  // namespace

void add_verify_command(CLI::App& app) {
  const auto path = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("verify", "Play a recording, and report the first step that differs");
  command->add_option("RECORDING", *path, "The recording")->required()->type_name("");
  command->callback([path] { verify(*path); });
}

}  // namespace carom::cli
