// Scenes, levels and grids as editors on other systems save them, and as hosts with other locales read them.
#include <clocale>
#include <cstdlib>
#include <fstream>
#include <locale>

#include "levels/level_helpers.hpp"
#include "levels/readers/grid_map.hpp"
#include "scenes/trace.hpp"

namespace carom::testing {
namespace {

namespace fs = std::filesystem;

template <class Unit>
std::string bytes_of(std::basic_string_view<Unit> text, std::string_view line_end, bool big_endian) {
  std::string bytes;
  const auto put = [&](char32_t unit) {
    for (std::size_t i = 0; i < sizeof(Unit); ++i) {
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i));
    }
  };
  for (const Unit unit : text) {
    if (unit != '\n') put(unit);
    for (const char letter : unit == '\n' ? line_end : "") put(static_cast<char32_t>(letter));
  }
  return bytes;
}

/// One text, which starts with a byte-order mark: in each byte order and with each line end, and in UTF-8 without the
/// mark too.
std::vector<std::string> forms_of(std::u8string_view utf8, std::u16string_view utf16, std::u32string_view utf32) {
  std::vector<std::string> forms;
  for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
    for (const std::size_t skipped : {3, 0}) forms.push_back(bytes_of(utf8.substr(skipped), line_end, false));
    for (const bool big_endian : {false, true}) {
      forms.push_back(bytes_of(utf16, line_end, big_endian));
      forms.push_back(bytes_of(utf32, line_end, big_endian));
    }
  }
  return forms;
}

#define EVERY_FORM_OF(text) forms_of(u8"\uFEFF" text, u"\uFEFF" text, U"\uFEFF" text)

class Folder {
 public:
  Folder() {
    std::string pattern = (fs::temp_directory_path() / "carom-XXXXXX").string();
    if (!mkdtemp(pattern.data())) throw std::runtime_error("no temporary folder");
    path = pattern;
  }
  ~Folder() { fs::remove_all(path); }

  fs::path path;
};

TEST(AsSaved, ASceneIsTheSameInEveryEncodingAndResumesTheSaveOfAnother) {
  const auto forms =
      EVERY_FORM_OF("// a door\n{\"bodies\": [ // one\n{\"name\": \"Tür🚪\", \"position\": [1.5, 0]}]}\n");
  Scene first = after(3, forms[0]);
  for (const std::string& form : forms) {
    Scene scene = load(form);
    EXPECT_THAT(scene.body("Tür🚪").position(), is_at(1.5, 0));
    scene.resume(first.save());
    EXPECT_EQ(scene.hash(), first.hash());
  }
}

TEST(AsSaved, AMistakeHasTheSamePlaceInEveryEncoding) {
  for (const std::string& form : EVERY_FORM_OF("{\"bodies\": [\n\n{\"name\": \"ä\",}]}")) {
    EXPECT_EQ(refusal(form), "test.json: line 3, column 14: a trailing comma before '}' is not JSON; remove it");
  }
}

TEST(AsSaved, AGridIsTheSameInEveryEncoding) {
  for (const std::string& form : EVERY_FORM_OF("Type octile\nHEIGHT 2\nwidth 3\nMap\n.@.\n..T\n\n")) {
    const NavigationGrid grid = io::read_grid_map(form);
    std::string cells;
    for (int i = 0; i < 6; ++i) cells += grid.blocked({i % 3, i / 3}) ? '#' : '.';
    EXPECT_EQ(cells, ".#...#");
  }
  for (const std::string& form : EVERY_FORM_OF("height 1\nwidth 2\n\nmap\n.t\n")) {
    EXPECT_THAT([&] { io::read_grid_map(form); },
                ::testing::ThrowsMessage<Error>(AllOf(StartsWith("line 5: column 2"), HasSubstr("capitals"))));
  }
}

TEST(AsSaved, ALevelIsTheSameInEveryEncoding) {
  for (const std::string& form :
       EVERY_FORM_OF("<map tilewidth='10' tileheight='10'>\n<tileset firstgid='1'><image/></tileset>\n"
                     "<layer name='Solid' width='2' height='2'><data encoding='csv'>\n1,0,\n0,1\n</data></layer>\n"
                     "<objectgroup><object name='Tür🚪'/></objectgroup></map>\n")) {
    const Loaded map(form);
    EXPECT_EQ(map.sample(2, 2), "#. .#");
    EXPECT_EQ(map.level.objects.at(0).name, "Tür🚪");
    EXPECT_THAT(map.level.warnings, IsEmpty());
  }
}

TEST(AsSaved, ALevelInAnotherEncodingIsRefusedWithTheCauseAndTheCure) {
  const auto named = [](const std::string& name) { return tmx(objects("<object name='" + name + "'/>")); };
  // Windows-1252, overlong forms, half a surrogate pair, and a character that is cut short.
  for (const char* name : {"T\xFCr", "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF", "\xED\xA0\x80", "\xC2"})
    EXPECT_THAT(level_refusal(named(name)),
                AllOf(HasSubstr("main.tmx"), HasSubstr("is not UTF-8"), HasSubstr("save the file as UTF-8")));
  for (const char* name : {"\xC2\x80", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"})
    EXPECT_EQ(Loaded(named(name)).level.objects.at(0).name, name);
}

TEST(AsSaved, WideTextWithoutAByteOrderMarkIsRefusedWithTheCause) {
  for (const bool big_endian : {false, true}) {
    for (const std::string& bytes : {bytes_of(std::u16string_view(u"{}"), "\n", big_endian),
                                     bytes_of(std::u32string_view(U"{}"), "\n", big_endian)}) {
      EXPECT_THAT(refusal(bytes), HasSubstr("without a byte-order mark"));
      EXPECT_THAT(level_refusal(bytes), HasSubstr("without a byte-order mark"));
    }
  }
}

TEST(AsSaved, ADecimalCommaIsNamed) {
  const auto names_it = HasSubstr("a decimal takes a point, not a comma");
  EXPECT_THAT(refusal(scene_text(R"({"mass": 1,5})")), AllOf(HasSubstr("line 1"), names_it));
  EXPECT_THAT(refusal(scene_text(R"({"position": [0,05, 1]})")), names_it);
  EXPECT_THAT(refusal(scene_text(R"({"position": [1,5, 2,5]})")), AllOf(HasSubstr("bodies[0].position"), names_it));
  EXPECT_THAT(level_refusal(tmx(objects(R"(<object x="1,5"/>)"))), names_it);
  EXPECT_THAT(refusal(scene_text(R"({"position": [1]})")), Not(names_it));
  EXPECT_THAT(refusal(scene_text(R"({"position": [1 5]})")), Not(names_it));
}

TEST(AsSaved, AFileThatALevelNamesInAnotherLetterCaseIsPointedOut) {
  const Folder folder;
  fs::create_directory(folder.path / "art");
  if (fs::exists(folder.path / "ART")) GTEST_SKIP() << "this disk ignores letter case";
  std::ofstream(folder.path / "art/set.tsx") << tileset();
  for (const auto& [source, cause] : {std::pair("art\\Set.TSX", R"("Set.TSX" differs in letter case from "set.tsx")"),
                                      {"Art/set.tsx", R"("Art" differs in letter case from "art")"},
                                      {"art/other.tsx", "No such file"}}) {
    std::ofstream(folder.path / "main.tmx") << tmx(std::string("<tileset source='") + source + "'/>");
    EXPECT_THAT([&] { return Level::from_file(folder.path / "main.tmx"); },
                ::testing::ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

/// All that reading numbers and writing them decides.
std::string numbers_read_and_written() {
  Scene scene = load(scene_text(R"({"name": "a", "position": [1234.5, -2.5e-1], "velocity": [0.125E+2, 0.001]})"));
  const Loaded map(tmx(objects(R"(<object name="b" x="1234.5" width="2.5" height="1"/>)")));
  return std::string(io::Trace().line(run(scene, 1))) + io::hash_text(map.world.hash()) +
         refusal(scene_text(R"({"mass": -1234.5})"));
}

TEST(HostLocale, ThatOfCppChangesNoNumber) {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::string expected = numbers_read_and_written();
  const std::locale before = std::locale::global({std::locale::classic(), new Commas});
  EXPECT_EQ(numbers_read_and_written(), expected);
  std::locale::global(before);
}

TEST(HostLocale, ThatOfCChangesNoNumber) {
  const std::string expected = numbers_read_and_written();
  const Folder folder;
  setenv("LOCPATH", folder.path.c_str(), 1);
  // A comma, and the Arabic separator, which takes two bytes.
  for (const std::string point : {"002C", "066B"}) {
    std::ofstream(folder.path / "source")
        << "LC_NUMERIC\ndecimal_point \"<U" << point << ">\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n";
    // Its status tells only that the other categories are missing.
    std::ignore = std::system(
        ("cd '" + folder.path.string() + "' && localedef -c -f UTF-8 -i source ./" + point + " 2>log").c_str());
    if (!std::setlocale(LC_NUMERIC, point.c_str())) GTEST_SKIP() << "localedef cannot make a locale here";
    EXPECT_STRNE(std::localeconv()->decimal_point, ".");
    EXPECT_EQ(numbers_read_and_written(), expected);
    std::setlocale(LC_NUMERIC, "C");
  }
  unsetenv("LOCPATH");
}

}  // namespace
}  // namespace carom::testing
