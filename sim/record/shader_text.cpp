#include "sim/record/shader_text.hpp"

#include <array>
#include <bit>
#include <cstdio>

#include "model/arch/error.hpp"

namespace rastrum::record {
namespace {

constexpr std::size_t kMissing = std::string::npos;

/// Declares an immediate with 2 to the power of each component of another, and gives its number.
int add_powers_of_two(std::string& text, int exponents) {
  const std::size_t source = text.find(fmt::format("\nIMM[{}] FLT32", exponents));
  std::array<unsigned, 4> bits{};
  if (source == kMissing || std::sscanf(&text[source], " IMM[%*d] FLT32 {%x, %x, %x, %x}", &bits[0],
                                        &bits[1], &bits[2], &bits[3]) != 4) {
    throw InputError("Mesa shifted by something other than a constant");
  }
  for (unsigned& word : bits) {
    const float exponent = std::bit_cast<float>(word);
    word = std::bit_cast<unsigned>(exponent >= 0 && exponent < 31
                                       ? static_cast<float>(1 << static_cast<int>(exponent))
                                       : 0.0F);
  }
  const std::size_t last = text.rfind("\nIMM[");
  const int number = std::stoi(text.substr(last + 5, 10)) + 1;
  text.insert(text.find('\n', last + 1),
              fmt::format("\nIMM[{}] FLT32 {{{:#010x}, {:#010x}, {:#010x}, {:#010x}}}", number,
                          bits[0], bits[1], bits[2], bits[3]));
  return number;
}

}  // namespace

std::string mend_shader(std::string text) {
  // Mesa drops or misplaces that array's accesses at constant indices, and leaves no sign of it.
  if (text.find("TEMP[ADDR[") != kMissing) {
    throw InputError(
        "a shader's local array with a variable index is not supported: Mesa compiles it wrongly "
        "for hardware without integers");
  }
  // Mesa scales an index into a uniform array of matrices with SHL, though both operands are
  // floats.
  while (text.find(" SHL ") != kMissing) {
    const auto operand = [&] { return text.rfind(' ', text.find('\n', text.find(" SHL "))) + 1; };
    int exponents = -1;
    std::sscanf(&text[operand()], "IMM[%d]", &exponents);
    const int factors = add_powers_of_two(text, exponents);
    text.replace(operand(), text.find(']', operand()) - operand(), fmt::format("IMM[{}", factors));
    text.replace(text.find(" SHL "), 5, " MUL ");
  }
  return text;
}

}  // namespace rastrum::record
