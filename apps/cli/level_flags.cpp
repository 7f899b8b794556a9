#include "cli/level_flags.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/arguments.hpp"

namespace carom::cli {

void add_level_flags(CLI::App& command, LevelFlags& flags) {
  constexpr const char* heading = "Options for a level, which may be repeated";
  const auto add = [&](const char* name, const char* value, const char* help, std::vector<std::string>& list) {
    add_repeated_option(command, name, value, help, [&flags, &list, name](const std::string& text) {
      list.push_back(text);
      flags.given.push_back(std::string(name) + " " + text);
    })->group(heading);
  };
  add("--solid", "SELECTOR", "Such as layer:Ground, property:collides, class:Door, tile:26-51 or value:2",
      flags.options.rules.solid);
  add("--one-way", "SELECTOR", "What is solid from the top only", flags.options.rules.one_way);
  add("--trigger", "SELECTOR", "What reports and does not block", flags.options.rules.trigger);
  add("--ladder", "SELECTOR", "What can be climbed", flags.options.rules.ladder);
  add("--water", "SELECTOR", "What is water", flags.options.rules.water);
  add("--ignore", "SELECTOR", "What does not collide, however it is marked", flags.options.rules.ignore);
  add("--level", "NAME", "A level or a world, of a file that has several", flags.options.levels);
  add_repeated_option(
      command, "--outline", "SELECTOR@X,Y,...", "A tile's shape in fractions of its cell: value:4@0,1,1,1,1,0",
      [&flags](const std::string& text) {
        const std::size_t at = text.rfind('@');
        if (at == std::string::npos) throw Error("--outline", "takes a selector, an @ and the points");
        flags.options.rules.outlines.push_back({text.substr(0, at), points("--outline", text.substr(at + 1))});
        flags.given.push_back("--outline " + text);
      })
      ->group(heading);
  command
      .add_flag_callback(
          "--no-defaults",
          [&flags] {
            flags.options.rules.defaults = false;
            flags.given.emplace_back("--no-defaults");
          },
          "Go by these options alone, and not by the common markings")
      ->group(heading);
}

void refuse_level_flags(const LevelFlags& flags, const std::string& path) {
  if (flags.given.empty()) return;
  throw Error(flags.given[0].substr(0, flags.given[0].find(' ')),
              "is for a Tiled or LDtk level, and " + path + " is not one");
}

void print_warnings(const std::vector<std::string>& warnings) {
  constexpr std::size_t most_shown = 20;
  for (std::size_t i = 0; i < std::min(warnings.size(), most_shown); ++i)
    std::cerr << "carom: warning: " << warnings[i] << '\n';
  if (warnings.size() > most_shown)
    std::cerr << "carom: " << warnings.size() - most_shown << " more warnings; see carom inspect\n";
}

void rethrow_for_flags(const Error& error) {
  for (const auto& [field, flag] : {std::pair("solid[", "--solid"),
                                    {"one_way[", "--one-way"},
                                    {"trigger[", "--trigger"},
                                    {"ladder[", "--ladder"},
                                    {"water[", "--water"},
                                    {"ignore[", "--ignore"},
                                    {"outlines[", "--outline"},
                                    {"levels[", "--level"}}) {
    if (error.argument().starts_with(field)) throw Error(flag, error.cause());
  }
  throw Error(error);
}

}  // namespace carom::cli
