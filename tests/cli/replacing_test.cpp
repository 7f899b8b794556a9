// What an output may replace, and what it leaves behind.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/command.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

using Replacing = Command;

TEST_F(Replacing, NoOutputReplacesAFileThatTheInputRefersTo) {
  write("scene.json", R"({"tilemaps": [{"file": "level.tmx"}, {"file": "world.ldtk"}]})");
  write("level.tmx",
        "<map tilewidth='1' tileheight='1'><tileset source='set.tsx'/><imagelayer><image "
        "source='Sky.PNG'/></imagelayer></map>");
  write("set.tsx", "<tileset tilewidth='1'><image source='tiles.png'/></tileset>");
  write("world.ldtk",
        R"({"defs": {"tilesets": [{"uid": 1, "relPath": "atlas.png"}]}, "levels": [{"layerInstances": []}]})");
  write("game.tiled-project", "{}");
  for (const char* image : {"tiles.png", "sky.png", "atlas.png"}) write(image, "art");
  fs::create_symlink("tiles.png", folder() / "link.png");
  for (const std::string file :
       {"level.tmx", "set.tsx", "world.ldtk", "game.tiled-project", "tiles.png", "sky.png", "atlas.png", "link.png"}) {
    const std::string before = read(file);
    for (const std::string command : {"run scene.json --save ", "run scene.json --record ", "run scene.json --trace ",
                                      "render scene.json --out ", "plot scene.json --out "}) {
      if (!command.starts_with("run") && !file.ends_with(".png")) continue;
      EXPECT_THAT(refusal(command + file), HasSubstr("would overwrite " + file)) << command;
    }
    EXPECT_EQ(read(file), before);
  }
}

TEST_F(Replacing, WhatAMapInALinkedFolderOrItsProjectRefersToIsSpared) {
  fs::create_directories(folder() / "real/maps");
  fs::create_directory_symlink("real/maps", folder() / "maps");
  write("real/maps/m.tmx",
        "<map tilewidth='1' tileheight='1'><imagelayer><image source='../sky.png'/></imagelayer></map>");
  write("real/p.tiled-project", R"({"folders": ["."], "automappingRulesFile": "rules.txt"})");
  for (const char* file : {"real/sky.png", "real/rules.txt"}) write(file, "art");
  EXPECT_THAT(refusal("render maps/m.tmx --out real/sky.png"), HasSubstr("would overwrite"));
  EXPECT_THAT(refusal("run real/maps/m.tmx --save real/rules.txt"), HasSubstr("would overwrite"));
}

TEST_F(Replacing, ALinkIsKeptWhetherOrNotItsFileIsThere) {
  fs::create_directory(folder() / "slots");
  fs::create_symlink("one.save", folder() / "slots/last");
  fs::create_symlink("slots/last", folder() / "current");
  EXPECT_THAT(refusal("run ball.json --save current --record slots/one.save"), HasSubstr("a file of its own"));
  for (const std::string steps : {"1", "2"}) {
    ASSERT_EQ(carom("run ball.json --save current --steps " + steps).status, 0);
    ASSERT_EQ(carom("run ball.json --save plain --steps " + steps).status, 0);
    EXPECT_TRUE(fs::is_symlink(folder() / "current") && fs::is_symlink(folder() / "slots/last"));
    EXPECT_EQ(read("slots/one.save"), read("plain"));
  }
}

TEST_F(Replacing, AReadOnlyFileIsRefused) {
  write("kept", "old");
  fs::permissions(folder() / "kept", fs::perms::owner_read);
  for (const std::string option : {"--save", "--record", "--trace"}) {
    EXPECT_THAT(refusal("run ball.json " + option + " kept"), HasSubstr("kept: cannot be written: it is read-only"));
  }
  EXPECT_EQ(read("kept"), "old");
}

TEST_F(Replacing, TheNextSaveRemovesTheDraftOfACrashButNotThatOfALiveWriter) {
  write(".carom-0000dead.tmp", "half");
  write(".carom-0000beef.tmp", "half");
  const int writer = open((folder() / ".carom-0000beef.tmp").c_str(), O_WRONLY);
  ASSERT_EQ(flock(writer, LOCK_EX), 0);
  EXPECT_EQ(carom("run ball.json --steps 1 --save slot").status, 0);
  close(writer);
  EXPECT_FALSE(fs::exists(folder() / ".carom-0000dead.tmp"));
  EXPECT_TRUE(fs::exists(folder() / ".carom-0000beef.tmp"));
}

}  // namespace
}  // namespace carom
