#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

TEST(CompiledCode, APassThroughIsEndAlone) {
  EXPECT_EQ(listing("MOV TEMP[0], IN[1].wzyx\nMOV OUT[0], TEMP[0].wzyx"), "   0: end\n");
  const VertexProgram program = compile_vertex(
      "VERT DCL IN[0..1] DCL OUT[0], POSITION DCL OUT[1], GENERIC[0]\n"
      "MOV OUT[1], IN[1] MOV OUT[0], IN[0] END",
      {.varyings = {{Semantic::kGeneric, 0, 0b0011}}});
  EXPECT_EQ(disassemble(program.code), "   0: end\n");
}

TEST(CompiledCode, AFetchLandsInTheOutput) {
  EXPECT_EQ(listing("TEX TEMP[0], IN[0], SAMP[3], 2D\nMOV OUT[0], TEMP[0]"),
            "   0: sample (r0 r1 r2 r3), r0, r1, 0, 0, s3\n"
            "   1: wait\n"
            "   2: end\n");
}

TEST(CompiledCode, ModifiersProductsAndSaturationsFoldIntoOneInstruction) {
  EXPECT_EQ(listing("IMM[0] FLT32 {0.5, 3, 0, 0}\n"
                    "MUL TEMP[2].x, IMM[0].x, IMM[0].y\n"
                    "MAX TEMP[0], IN[0], -IN[0]\n"
                    "MUL TEMP[1], TEMP[0], CONST[1]\n"
                    "ADD TEMP[1], TEMP[2].x, -TEMP[1]\n"
                    "MOV_SAT OUT[0].y, TEMP[1]"),
            "   0: multiply_add.saturate r1, -|r1|, c5, 1.5\n"
            "   1: end\n");
}

TEST(CompiledCode, ARepeatedExpressionIsComputedOnce) {
  EXPECT_EQ(listing("RCP TEMP[0], IN[0].x\nRCP TEMP[1], IN[0].x\nADD OUT[0].x, TEMP[0], TEMP[1]"),
            "   0: reciprocal r0, r0\n"
            "   1: add r0, r0, r0\n"
            "   2: end\n");
}

TEST(CompiledCode, AConditionalBreakIsOneBranch) {
  EXPECT_EQ(listing("MOV OUT[0].x, IN[0]\nBGNLOOP\nSLT TEMP[0].x, CONST[0], OUT[0]\n"
                    "IF TEMP[0].x\nBRK\nENDIF\nEX2 OUT[0].x, OUT[0]\nENDLOOP"),
            "   0: set_less r1, c0, r0\n"
            "   1: branch r1, to 4, skip 4\n"
            "   2: exp2 r0, r0\n"
            "   3: repeat to 0\n"
            "   4: join skip 5\n"
            "   5: end\n");
}

TEST(CompiledCode, AnEndlessLoopStaysForTheCoreToStop) {
  EXPECT_EQ(listing("IF IN[0].x\nBGNLOOP\nENDLOOP\nENDIF"),
            "   0: set_equal r0, 0, r0\n"
            "   1: branch r0, to 3, skip 3\n"
            "   2: repeat to 2\n"
            "   3: join skip 4\n"
            "   4: end\n");
}

TEST(CompiledCode, IndependentFetchesShareAWaitFourAtATime) {
  std::string body;
  for (int i = 0; i < 8; ++i) {
    body += fmt::format("ADD TEMP[0], IN[0], CONST[{}]\nTEX TEMP[1], TEMP[0], SAMP[0], 2D\n", i);
    body += "ADD OUT[0], OUT[0], TEMP[1]\n";
  }
  const FragmentProgram program = compile_fragment(fragment_shader(body));
  EXPECT_EQ(std::ranges::count(program.code, arch::Opcode::kWait, &arch::Instruction::opcode), 2);
}

TEST(CompiledCode, MesasBooleansCostOneComparison) {
  EXPECT_EQ(listing("IMM[0] FLT32 {1, 0, 0, 0}\nFSLT TEMP[0].x, IN[0].x, IN[0].y\n"
                    "AND TEMP[1].x, TEMP[0], IMM[0].x\nKILL_IF -TEMP[1].x"),
            "   0: set_less r0, r0, r1\n"
            "   1: discard r0\n"
            "   2: end\n");
}

}  // namespace
}  // namespace rastrum::compiler::test
