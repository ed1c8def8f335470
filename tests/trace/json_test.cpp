#include "sim/trace/json.hpp"

#include <bit>
#include <random>
#include <set>

#include "tests/trace/support.hpp"

namespace rastrum::trace {
namespace {

using testing::HasSubstr;

class Json : public InFolder {
 protected:
  Commands pack(const std::string& text) {
    write_file(path("t.json"), text);
    pack_json(path("t.json"), path("packed"));
    return read_trace(path("packed"));
  }

  static std::string dump(const std::string& trace, FrameRange frames = {}) {
    std::string text;
    dump_json(trace, frames, [&](std::string_view piece) { text += piece; });
    return text;
  }

  /// The refusal, without the folder, of a file with `command` on its third line.
  std::string refusal_of(const std::string& command) {
    const std::string message = refusal([&] {
      pack(
          "{\"commands\": [\n{\"CreateResource\": {\"id\": 1, \"target\": \"Buffer\", \"width\": "
          "4}},\n" +
          command + ",\n{\"EndFrame\": {}}]}");
    });
    EXPECT_EQ(file_count(), 1) << "an output was left";
    return message.substr(message.find('/') == 0 ? path("").size() : 0);
  }
};

// The stored file must never change: it shows that version 1 still opens, whole.
TEST_F(Json, StoredVersion1TraceHasEveryCommandAndDumpsAsItWasWritten) {
  const std::string stored = RASTRUM_TEST_SOURCE_DIR "/version1";
  const Commands commands = read_trace(stored + ".rtrace");
  EXPECT_TRUE(commands == pack(read_text(stored + ".json")));
  EXPECT_TRUE(commands == pack(dump(stored + ".rtrace")));
  std::set<std::size_t> kinds;
  for (const api::Command& command : commands) kinds.insert(command.index());
  EXPECT_EQ(kinds.size(), 28U);
}

TEST_F(Json, DitherCountsOnlyFromVersion2) {
  for (const char* version : {"1", "2"}) {
    const Commands commands =
        pack(std::string(R"({"version": )") + version +
             R"(, "commands": [{"SetBlend": {"dither": true}}, {"EndFrame": {}}]})");
    EXPECT_EQ(all_of<api::SetBlend>(commands).at(0).dither, *version == '2');
    // The version lies outside every checksum.
    write_trace(path("t"), {api::SetBlend{.dither = true}, api::EndFrame{}});
    write_file(path("t"), read_text(path("t")).replace(8, 1, 1, static_cast<char>(*version - '0')));
    EXPECT_EQ(all_of<api::SetBlend>(read_trace(path("t"))).at(0).dither, *version == '2');
  }
}

TEST_F(Json, CapturesSurviveADump) {
  const Commands commands = {
      api::CreateShader{.captures = {{1, 2, 2, 3, 40}, {}}, .capture_strides_words = {0, 0, 0, 42}},
      api::EndFrame{}};
  write_trace(path("t"), commands);
  EXPECT_TRUE(pack(dump(path("t"))) == commands);
}

TEST_F(Json, ConstantsKeepEveryBit) {
  // 0x15ae43fd is the float that rounding its shortest decimal through a double misses.
  std::vector<std::uint32_t> bits{0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc12345,
                                  0x7f800001, 1,          0x807fffff, 0x7f7fffff, 0x15ae43fd};
  std::generate_n(std::back_inserter(bits), 20'000, std::mt19937(1));
  api::SetConstants constants;
  for (const std::uint32_t word : bits) constants.values.push_back(std::bit_cast<float>(word));
  write_trace(path("t"), {constants, api::EndFrame{}});

  const std::vector<float> values = all_of<api::SetConstants>(pack(dump(path("t")))).at(0).values;
  ASSERT_EQ(values.size(), bits.size());
  for (std::size_t i = 0; i < bits.size(); ++i)
    ASSERT_EQ(std::bit_cast<std::uint32_t>(values[i]), bits[i]);
  EXPECT_EQ(Reader(path("packed")).summary().hash, Reader(path("t")).summary().hash);
}

TEST_F(Json, DumpOmitsDefaultsNamesEnumsAndShowsOnlyTheRange) {
  write_trace(path("t"),
              {api::Draw{.count = 1}, api::EndFrame{},
               api::Draw{.primitive = api::Primitive::Lines, .count = 2}, api::EndFrame{}});
  EXPECT_EQ(dump(path("t"), {1, 1}), R"({"version": 2, "commands": [
  {"Draw": {"primitive": "Lines", "count": 2}},
  {"EndFrame": {}}
]}
)");
}

TEST_F(Json, ByteOrderMarkCarriageReturnsAndCommentsChangeNothing) {
  const Commands expected{api::CreateShader{.text = "VERT\nEND\n"}, api::EndFrame{}};
  EXPECT_TRUE(
      pack(
          "\xef\xbb\xbf{\"commands\": [ // note\r\n{\"CreateShader\": {\"text\": [\r\n\"VERT\",\r\n"
          "\"END\"]}},\r\n{\"EndFrame\": {}}], \"version\": 1}\r\n") == expected);
}

TEST_F(Json, DataMayBeHexBytesOrTypedNumbers) {
  for (const char* data : {R"("0000 803F")", "[0, 0, 128, 63]", R"({"float32": [1]})",
                           R"({"uint16": [0, 16256]})", R"({"uint32": ["0x3f800000"]})"}) {
    const Commands commands = pack(fmt::format(
        R"({{"commands": [{{"CreateResource": {{"id": 1, "target": "Buffer", "width": 4}}}},
        {{"Upload": {{"resource": 1, "box": {{"width": 4}}, "data": {}}}}}, {{"EndFrame": {{}}}}]}})",
        data));
    EXPECT_THAT(all_of<api::Upload>(commands).at(0).data, testing::ElementsAre(0, 0, 128, 63))
        << data;
  }
}

TEST_F(Json, MistakeInACommandIsNamedWithItsLine) {
  const std::pair<const char*, const char*> mistakes[] = {
      {R"({"Drow": {}})", "t.json:3: unknown command 'Drow'"},
      {"{\"Draw\": {\n\n\"cuont\": 3}}",
       "t.json:5: Draw.cuont: unknown field 'cuont': there are base_vertex, count"},
      {R"({"Draw": {"count": -1}})",
       "t.json:3: Draw.count: expected an integer from 0 to 4294967295, found -1"},
      {R"({"Draw": {"count": 1.5}})", "t.json:3: Draw.count: expected an integer"},
      {R"({"Draw": {"count": 1, "count": 2}})", "t.json:3: 'count' is given twice"},
      {R"({"Draw": {"indexed": 1}})", "t.json:3: Draw.indexed: expected true or false"},
      {R"({"Draw": {"primitive": "Patches"}})",
       "t.json:3: Draw.primitive: expected one of Points, Lines"},
      {R"({"Clear": {"stencil_value": 256}})",
       "t.json:3: Clear.stencil_value: expected an integer from 0 to 255"},
      {R"({"Clear": {"color_value": [1, 1, 1]}})",
       "t.json:3: Clear.color_value: expected 4 numbers, found 3"},
      {R"({"SetConstants": {"values": [1e39]}})",
       "t.json:3: SetConstants.values: expected a float"},
      {R"({"Upload": {"resource": 1, "data": "0g"}})",
       "t.json:3: Upload.data: byte 0 is not two hex digits"},
      {R"({"Upload": {"resource": 1, "data": "0000"}})",
       "t.json:3: the upload's box takes 1 bytes, but its data has 2"},
      {R"({"Upload": {"resource": 1, "box": {"x": 4}}})",
       "t.json:3: a box of 1x1x1 at (4, 0, 0) does not fit"},
      {R"({"Upload": {"resource": 2}})", "t.json:3: there is no resource 2"},
      {R"("Draw")", "t.json:3: expected one command"},
      {R"({"Draw": {"count" 3}})", "t.json:3: syntax error"}};
  for (const auto& [command, message] : mistakes)
    EXPECT_THAT(refusal_of(command), testing::StartsWith(message));
}

TEST_F(Json, MistakeInTheWholeIsNamed) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"", "t.json:1: syntax error"},
      {"3", "t.json:1: expected {"},
      {"[[1]]", "t.json:1: expected"},
      {R"({"comands": []})", "t.json:1: unknown key 'comands'"},
      {R"({"version": 3})", "t.json:1: format version 3 is newer"},
      {"{\"commands\": [\n{\"Draw\": {}}]}", "t.json:2: a trace must end with an EndFrame"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT(refusal([&] { pack(mistake.first); }), HasSubstr(mistake.second));
  EXPECT_THAT(refusal([&] { pack_json(path(""), path("packed")); }), HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace rastrum::trace
