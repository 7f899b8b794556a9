// The `carom` command.
#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <new>
#include <sstream>

#include "carom/types.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

/// Refuses the first argument that nothing took, with the nearest option or subcommand.
void refuse_extras(const CLI::App& command) {
  const std::vector<std::string> extras = command.remaining();
  if (extras.empty()) return;
  std::vector<std::string> known;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  for (const CLI::App* subcommand : command.get_subcommands({})) known.push_back(subcommand->get_name());
  const std::vector<std::string_view> words(known.begin(), known.end());
  const std::string hint = io::suggestion(extras[0].substr(0, extras[0].find('=')), words);
  throw Error("unknown argument " + io::in_quotes(extras[0]) + (hint.empty() ? "; see --help" : hint));
}

void dispatch(int argc, char** argv) {
  CLI::App app{"Carom, a deterministic 2D game-physics engine", "carom"};
  app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
  app.require_subcommand(1);
  add_run_command(app);
  add_render_command(app);
  add_plot_command(app);
  add_inspect_command(app);
  add_verify_command(app);
  add_diff_command(app);
  add_path_command(app);

  const std::string version_line = std::string("carom ") + version();
  app.set_version_flag("--version", version_line, "Print the version and exit");
  for (CLI::App* command : app.get_subcommands({})) {
    command->set_version_flag("--version", version_line, "Print the version and exit");
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    for (const CLI::App* command : app.get_subcommands()) refuse_extras(*command);
    if (argc == 1) std::cerr << app.help();
    throw Error(std::string(error.what()) + (argc == 1 ? "" : "; see --help"));
  }
}

/// A closed pipe or a limit on the size of files then fails the write, which is reported and cleared up after.
void survive_failed_writes() {
#ifndef _WIN32
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace
}  // namespace carom::cli

int main(int argc, char** argv) {
  carom::cli::survive_failed_writes();
  try {
    carom::cli::dispatch(argc, argv);
    if (std::cerr) return 0;  // or a warning or a profile was lost
  } catch (const carom::cli::CheckFailed&) {
    return carom::cli::check_failed_status;
  } catch (const std::bad_alloc&) {
    std::cerr << "carom: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "carom: " << error.what() << '\n';
  }
  return carom::cli::bad_input_status;
}
