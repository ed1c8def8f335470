#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "model/arch/error.hpp"
#include "tests/compiler/machine.hpp"
#include "tests/compiler/random_shader.hpp"

namespace rastrum::compiler::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string repeated(int count, const std::string& text) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

std::string refusal(const std::string& text) {
  try {
    text.starts_with("VERT") ? void(compile_vertex(text)) : void(compile_fragment(text));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(TgsiText, TypedByHandItGivesTheSameCodeAsFromMesa) {
  using namespace std::string_literals;
  const std::string from_mesa =
      "FRAG\nPROPERTY FS_COLOR0_WRITES_ALL_CBUFS 1\nDCL IN[0], GENERIC[0], PERSPECTIVE\n"
      "DCL OUT[0], COLOR\nIMM[0] FLT32 {0x3dcccccd, 0xc0000000, 0x3f000000, 0x447a0000}\n"
      "  0: MAD OUT[0], IN[0].xxxx, IMM[0], IN[0]\n  1: END\n\0"s;
  const std::string by_hand =
      "\xEF\xBB\xBF"
      "frag\r\n\r\ndcl in[0],generic\r\ndcl out[ 0 ] , color \r\nimm flt32 { 0.1, -2, .5, +1e3 "
      "}\r\n"
      "\tmad out[0].xyzw,in[0].x,imm[0],in[0]\r\nend";
  EXPECT_EQ(disassemble(compile_fragment(by_hand).code),
            disassemble(compile_fragment(from_mesa).code));
}

TEST(TgsiText, ARefusalNamesTheLineAndTheCause) {
  // The body starts on line 5.
  const std::vector<std::pair<std::string, std::string>> bodies = {
      {"NOP\nTG4 OUT[0], IN[0], IN[1], SAMP[0], 2D", "line 6: the opcode TG4 is not"},
      {"DADD OUT[0], IN[0], IN[1]", "line 5: the opcode DADD is not"},
      {"TEX OUT[0], IN[0], SAMP[0], CUBEARRAY", "line 5: the texture target CUBEARRAY is not"},
      {"TEX OUT[0], IN[0], SAMP[0], 2D_MSAA", "line 5: TEX cannot read a 2D_MSAA texture"},
      {"DCL SVIEW[0], 2D, DOUBLE", "line 5: the return type DOUBLE is not"},
      {"TEX OUT[0], IN[0], SAMP[0], BUFFER", "line 5: TEX cannot read a BUFFER texture"},
      {"TXF OUT[0], IN[0], SAMP[0], CUBE", "line 5: TXF cannot read a CUBE texture"},
      {"TXB OUT[0], IN[0], SAMP[0], SHADOWCUBE", "line 5: TXB cannot read a SHADOWCUBE texture"},
      {"TEX OUT[0], IN[0], SAMP[0], 2D, IN[1].xyx", "line 5: a texel offset must be an immediate"},
      {"IMM INT32 {0, 8} TEX OUT[0], IN[0], SAMP[0], 2D, IMM[0]",
       "line 5: a texel offset must be an integer from -8 to 7"},
      {"IMM INT32 {1} TEX OUT[0], IN[0], SAMP[0], CUBE, IMM[0]", "line 5: TXQ, cubes and buffers"},
      {"TEX OUT[0], IN[0], SAMP[0], 2D TEX OUT[0], IN[0], SAMP[0], SHADOW2D", "line 5: SAMP[0] is"},
      {"TEX OUT[0], IN[0], SAMP[16], 2D", "line 5: SAMP[16] is past the limit, SAMP[15]"},
      {"TEX OUT[0], IN[0], IN[0], 2D", "line 5: source 2 of TEX must be a sampler"},
      {"TEX OUT[0], IN[0], SAMP[0], 2D\nTEX OUT[0], IN[0], SAMP[0], 1D", "line 6: SAMP[0] is used"},
      {"DCL SV[0], SAMPLEID", "line 5: the system value SAMPLEID is not"},
      {"DCL SV[0], VERTEXID", "line 5: VERTEXID in a fragment shader is not"},
      {"EMIT IN[0]", "line 5: EMIT in a fragment shader is not"},
      {"DCL OUT[1], COLOR[8]", "line 5: COLOR[8] is past the limit"},
      {"DCL OUT[1], STENCIL", "line 5: the semantic STENCIL is not"},
      {"PROPERTY FS_EARLY_DEPTH_STENCIL 1", "line 5: the property FS_EARLY_DEPTH_STENCIL"},
      {"MOV OUT[0], CONST[16][0]", "line 5: CONST[16][0] is past the limit, CONST[15][4095]"},
      {"DCL CONST[0..1072]", "line 5: CONST[1072] is past the limit"},
      {"DCL TEMP[0..99999999999999999999]", "line 5: the number is not between"},
      {"MOV OUT[0], TEMP[8]", "line 5: TEMP[8] is not declared"},
      {"DCL IMM[0..3]", "line 5: an immediate is declared by IMM"},
      {"MOV IN[0], TEMP[0]", "line 5: IN cannot be written"},
      {"MOV OUT[0], IN[0].xy", "line 5: a swizzle has one letter, or four"},
      {"ADD OUT[0], IN[0]", "line 5: expected ',', but the line ends"},
      {"SWITCH IN[0].x\nIF IN[0].x\nDEFAULT", "line 7: DEFAULT is not directly inside a SWITCH"},
      {"SWITCH IN[0].x\nCONT", "line 6: CONT is outside any loop"},
      {"BRK", "line 5: BRK is outside any loop"},
      {"BGNLOOP\nENDIF", "line 6: ENDIF has no IF"},
      {"IF IN[0].x\nNOP", "line 5: this block never ends"},
      {repeated(65, "BGNLOOP\n"), "line 69: blocks nest deeper than 64"},
      {repeated(16385, "EX2 OUT[0].x, OUT[0].x\n"), "line 16389: the shader needs more than 16384"},
      {repeated(65537, "NOP\n"), "line 65541: more than 65536 TGSI instructions"},
  };
  for (const auto& [body, message] : bodies) {
    EXPECT_THAT(refusal(fragment_shader(body)), StartsWith(message));
  }
  EXPECT_EQ(refusal(""), "line 1: expected FRAG, but the text ends");
  EXPECT_EQ(refusal("FRAG\nNOP\n"), "line 2: expected END, but the text ends");
  EXPECT_EQ(refusal("VERT\nDDX"), "line 2: DDX in a vertex shader is not supported");
}

TEST(TgsiText, AShaderThatExpandsPastALimitIsRefused) {
  EXPECT_THAT(refusal(fragment_shader("DCL TEMP[0..1024], ARRAY(1)\nMOV TEMP[IN[0].x](1), IN[1]")),
              HasSubstr("more than 4096 words of local memory"));
  EXPECT_THAT(refusal(fragment_shader("DCL TEMP[0..9999]\nARL ADDR[0].x, IN[0].x\n" +
                                      repeated(1000, "MOV TEMP[ADDR[0].x], IN[1]\n"))),
              HasSubstr("expands to more than"));
  std::string varyings = "FRAG DCL IN[0..40], GENERIC[0] DCL OUT[0], COLOR\n";
  for (int i = 0; i <= 40; ++i) varyings += fmt::format("ADD OUT[0], OUT[0], IN[{}]\n", i);
  EXPECT_THAT(refusal(varyings + "END"), HasSubstr("more than 40"));
}

TEST(TgsiText, ATypingSlipIsCompiledOrRefusedWithItsLine) {
  constexpr std::string_view kKeys = "0123456789[]().,:|-+ \nxyzwE";
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    std::string text = RandomShader(seed).text();
    const std::size_t place = random() % text.size();
    const std::size_t removed = random() % 3;
    text.replace(place, removed, 1, kKeys[random() % kKeys.size()]);
    EXPECT_THAT(refusal(text), testing::AnyOf("accepted", StartsWith("line "))) << seed;
  }
}

}  // namespace
}  // namespace rastrum::compiler::test
