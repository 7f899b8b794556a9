// Running, tracing, saving and verifying scenes.
#include "cli/command.hpp"

#include "carom/types.hpp"
#include "codec/envelope.hpp"

namespace carom {
namespace {

TEST_F(Command, HelpAndVersionWorkEverywhere) {
  for (const std::string start : {"", "run ", "run ball.json "}) {
    const Outcome help = carom(start + "--help"), number = carom(start + "--version");
    EXPECT_TRUE(help.status == 0 && number.status == 0) << start;
    EXPECT_THAT(help.out, HasSubstr(start.empty() ? "run" : "--trace"));
    EXPECT_EQ(number.out, std::string("carom ") + version() + "\n");
  }
}

TEST_F(Command, TheSummaryCountsTheWorldAndEndsOnTheTracesHash) {
  const Outcome summary = carom("run ball.json --steps 30 --threads 2 --simd scalar");
  EXPECT_EQ(summary.status, 0);
  EXPECT_EQ(summary.error, "");
  EXPECT_THAT(summary.out,
              AllOf(ContainsRegex("steps +30 \\(0.5 s\\)\n"), ContainsRegex("bodies +2\n"), ContainsRegex("awake +1\n"),
                    ContainsRegex("contacts +1\n"), ContainsRegex("lanes +1\n"), ContainsRegex("threads +2\n"),
                    ContainsRegex("ms a step +[0-9.]+\n"), ContainsRegex("bytes a body +[0-9]+\n")));
  const std::string last_hash = values_after("hash", carom("run ball.json --steps 30 --trace -").out).back();
  EXPECT_THAT(values_after("hash", summary.out), ElementsAre(last_hash));
}

TEST_F(Command, ATraceHasTheStartEveryNthStepAndTheLast) {
  const auto steps = [&](const std::string& flags) {
    return values_after("{\"step\"", carom("run ball.json --trace - " + flags).out);
  };
  EXPECT_THAT(steps("--steps 25 --every 010"), ElementsAre("0", "10", "20", "25"));
  EXPECT_THAT(steps("--steps 2"), ElementsAre("0", "1", "2"));
  EXPECT_THAT(steps("--steps 0"), ElementsAre("0"));
}

TEST_F(Command, EventsBetweenLinesAreKept) {
  EXPECT_THAT(values_after("\"type\"", carom("run ball.json --steps 60 --every 60 --trace -").out),
              ElementsAre("enter"));
}

TEST_F(Command, ATraceFileHoldsWhatStandardOutputWouldAndLeavesRoomForTheSummary) {
  EXPECT_THAT(carom("run ball.json --steps 5 --trace trace.jsonl").out, StartsWith("steps"));
  EXPECT_EQ(read("trace.jsonl"), carom("run ball.json --steps 5 --trace -").out);
}

TEST_F(Command, LanesThreadsAndProfilingLeaveTheTraceAsItIs) {
  const std::string run = "run '" CAROM_SOURCE_DIR "/scenes/wrecking_ball.json' --steps 200 --every 50 --trace - ";
  const std::string plain = carom(run).out;
  ASSERT_EQ(values_after("hash", plain).size(), 5u);
  for (const char* flags : {"--simd scalar", "--simd four", "--threads 3", "--profile"}) {
    EXPECT_EQ(carom(run + flags).out, plain) << flags;
  }
}

TEST_F(Command, TheProfileSharesOutTheTimeOfAStep) {
  const std::string out = carom("run ball.json --steps 30 --profile").out;
  std::istringstream lines(out.substr(out.find("share\n") + 6));
  double sum = 0;
  for (std::string line; std::getline(lines, line);) sum += std::stod(line.substr(line.rfind(' ')));
  EXPECT_NEAR(sum, 100, 1);
}

TEST_F(Command, TheProfileGivesTheWorstStepAndWithThreadsTheSerialShare) {
  const auto figure = [](const std::string& out, const std::string& name) {
    return std::stod(out.substr(out.find(name) + name.size()));
  };
  const std::string alone = carom("run ball.json --steps 30 --profile").out;
  EXPECT_GT(figure(alone, "worst step, ms"), figure(alone, "\nsolver"));
  EXPECT_EQ(alone.find("serial"), std::string::npos);
  // One ball gives the threads nothing to share.
  EXPECT_EQ(figure(carom("run ball.json --steps 30 --profile --threads 2").out, "serial share"), 100);
}

TEST_F(Command, TheStepIsADecimalOrAFraction) {
  EXPECT_THAT(carom("run ball.json --steps 10 --dt 1/100").out, HasSubstr("(0.1 s)"));
  EXPECT_THAT(carom("run ball.json --steps 10 --dt=0.02").out, HasSubstr("(0.2 s)"));
}

TEST_F(Command, BadOptionsAreNamed) {
  for (const std::string option : {"--dt nan", "--dt 0", "--dt 1/0", "--dt 2", "--steps -1", "--steps 1.5", "--every 0",
                                   "--threads 0", "--threads 65", "--simd avx"}) {
    EXPECT_THAT(refusal("run ball.json " + option), StartsWith("carom: " + option.substr(0, option.find(' ')) + ": "));
  }
  EXPECT_THAT(refusal("run ball.json --stpes 3"), HasSubstr(R"(did you mean "--steps"?)"));
  EXPECT_THAT(refusal("rnu ball.json"), HasSubstr(R"(did you mean "run"?)"));
  EXPECT_THAT(refusal("run"), HasSubstr("SCENE"));
  EXPECT_THAT(refusal(""), HasSubstr("Usage"));
}

TEST_F(Command, ABadSceneIsNamedAndLeavesAnOldTraceAlone) {
  write("bad.json", R"({"bodies": [{"mas": 1}]})");
  write("trace.jsonl", "old");
  EXPECT_EQ(refusal("run bad.json --trace trace.jsonl"),
            "carom: bad.json: bodies[0]: unknown key \"mas\"; did you mean \"mass\"?\n");
  EXPECT_EQ(read("trace.jsonl"), "old");
  EXPECT_THAT(refusal("run missing.json"), HasSubstr("missing.json: cannot be read"));
}

TEST_F(Command, ATraceNeverOverwritesItsScene) {
  const std::string scene = read("ball.json");
  EXPECT_THAT(refusal("run ball.json --trace ./ball.json"), HasSubstr("would overwrite the scene"));
  EXPECT_EQ(read("ball.json"), scene);
}

TEST_F(Command, OutputThatCannotBeWrittenIsAnError) {
  EXPECT_THAT(refusal("run ball.json --trace no/folder.jsonl"), HasSubstr("no/folder.jsonl: cannot be written"));
}

TEST_F(Command, ResumingASaveEndsWithTheHashOfAnUnbrokenRun) {
  ASSERT_EQ(carom("run ball.json --steps 25 --save state").status, 0);
  const Outcome resumed = carom("run ball.json --steps 15 --resume state --save state");
  ASSERT_EQ(resumed.status, 0);
  EXPECT_EQ(values_after("hash", resumed.out),
            values_after("hash", carom("run ball.json --steps 40 --save whole").out));
  EXPECT_EQ(read("state"), read("whole"));
}

TEST_F(Command, ASaveThatIsCutShortOrOfAnotherSceneIsRefusedByName) {
  ASSERT_EQ(carom("run ball.json --steps 1 --save state").status, 0);
  write("other.json", "{}");
  write("half", read("state").substr(0, 50));
  EXPECT_THAT(refusal("run other.json --resume state"), HasSubstr("state: was saved from another scene"));
  EXPECT_THAT(refusal("run ball.json --resume half"), HasSubstr("half: is truncated"));
  EXPECT_THAT(refusal("diff state half"), HasSubstr("half: is truncated"));
  EXPECT_THAT(refusal("verify state"), HasSubstr("state: is a save, not a recording"));
  EXPECT_THAT(refusal("run ball.json --save ball.json"), HasSubstr("would overwrite the scene"));
  EXPECT_THAT(refusal("run ball.json --save nowhere/state"), HasSubstr("nowhere/state: cannot be written"));
}

TEST_F(Command, DiffNamesTheBodyAndTheFieldAndExitsWithOne) {
  ASSERT_EQ(carom("run ball.json --steps 2 --save first").status, 0);
  ASSERT_EQ(carom("run ball.json --steps 2 --dt 1/30 --save second").status, 0);
  EXPECT_EQ(carom("diff first first").status, 0);
  const Outcome outcome = carom("diff first second");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("body 1 \"ball\", pose.position: "));
}

TEST_F(Command, VerifyPassesARecordingAndFailsOneWithAnotherHashOrRevision) {
  ASSERT_EQ(carom("run ball.json --steps 30 --record run").status, 0);
  EXPECT_THAT(carom("verify run").out, StartsWith("all 30 steps match"));
  const auto verify_with_flipped_bit = [&](std::size_t position) {
    std::string text = read("run");
    text[position] ^= 64;
    text.resize(text.size() - 4);
    const std::uint32_t checksum = core::checksum_of(std::as_bytes(std::span(text)));
    for (int shift = 0; shift < 32; shift += 8) text += static_cast<char>(checksum >> shift);
    write("changed", text);
    const Outcome outcome = carom("verify changed");
    EXPECT_EQ(outcome.status, 1);
    return outcome.out;
  };
  EXPECT_THAT(verify_with_flipped_bit(read("run").size() - 7), StartsWith("step 30 of 30 is the first"));
  EXPECT_THAT(verify_with_flipped_bit(read("run").find("HEAD") + 13), StartsWith("made under simulation revision"));
}

TEST_F(Command, PathCutsNoCornerAndSaysWhereThereIsNone) {
  write("yard.map", "type octile\nheight 2\nwidth 5\nmap\n.T.@.\n...@.\n");
  EXPECT_EQ(carom("path yard.map --from 0,0 --to 2,0 --json").out,
            "{\"length\":4,\"cells\":[[0,0],[0,1],[1,1],[2,1],[2,0]]}\n");
  EXPECT_THAT(carom("path yard.map --from 0,0 --to 4,0 --json").out, HasSubstr(R"("length":null)"));
  const Outcome outside = carom("path yard.map --from 0,0 --to 5,0");
  EXPECT_EQ(outside.status, 2);
  EXPECT_THAT(outside.error, HasSubstr("--to"));
}

}  // namespace
}  // namespace carom
