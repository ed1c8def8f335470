// Parses what comes before a shader's instructions: declarations, immediates and properties.
#include <limits>

#include "firmware/compiler/tgsi_components.hpp"
#include "firmware/compiler/tgsi_parser.hpp"

namespace rastrum::compiler::tgsi {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

void Parser::grow(const FileName& name, int index) {
  if (index >= name.limit) {
    fail("{0}[{1}] is past the limit, {0}[{2}]", name.name, index, name.limit - 1);
  }
  size_of(name.file) = std::max(size_of(name.file), index + 1);
}

void Parser::grow_block(int block, int index) {
  if (block >= std::ssize(shader_.block_sizes) || index >= kMaxBlockVectors) {
    fail("CONST[{}][{}] is past the limit, CONST[{}][{}]", block, index,
         shader_.block_sizes.size() - 1, kMaxBlockVectors - 1);
  }
  shader_.block_sizes[block] = std::max(shader_.block_sizes[block], index + 1);
}

Range Parser::range() {
  const int first = text_.integer(0, kMaxIndex);
  const int last = text_.accept("..") ? text_.integer(first, kMaxIndex) : first;
  text_.expect("]");
  return {first, last};
}

void Parser::sampler_view(Range views) {
  if (text_.accept(",")) std::fill_n(&view_targets_[views.first], views.size(), texture_target());
  while (text_.accept(",")) {
    const auto number = look_up(kReturnTypes, text_.word("a return type"), "return type").value;
    for (int i = views.first; i <= views.last; ++i) shader_.view_numbers.emplace(i, number);
  }
}

void Parser::system_value(Range registers) {
  text_.expect(",");
  const std::string_view word = text_.word("a system value");
  const SystemValueName& name = look_up(kSystemValues, word, "system value");
  if ((name.stages & stage_bit(shader_.stage)) == 0) {
    fail("{} in a {} shader is not supported", word, name_of(shader_.stage).noun);
  }
  for (int i = registers.first; i <= registers.last; ++i) shader_.system_values[i] = name.value;
}

void Parser::declaration() {
  const FileName& name = file();
  if (name.file == File::kImmediate) fail("an immediate is declared by IMM, with its values");
  text_.expect("[");
  if (name.file == File::kInput && shader_.stage == Stage::kGeometry && text_.accept("]")) {
    text_.expect("[");
  }
  Range registers = range();
  int block = 0;
  if (name.file == File::kConstant && text_.accept("[")) {
    block = std::exchange(registers, range()).last;
  }
  block == 0 ? grow(name, registers.last) : grow_block(block, registers.last);
  read_write_mask(text_);
  if (name.file == File::kSamplerView) return sampler_view(registers);
  if (name.file == File::kSystemValue) return system_value(registers);

  Port port{.line = text_.line()};
  bool has_semantic = false;
  while (text_.accept(",")) {
    const std::string_view word = text_.word("an attribute of the declaration");
    if (is_one_of(word, {"LOCAL", "INVARIANT", "CENTER"})) continue;
    if (word == "CENTROID") {
      port.centroid = true;
    } else if (word == "ARRAY") {
      text_.expect("(");
      arrays_[{name.file, number_before(")", kMaxInstructions)}] = registers;
    } else if (has_semantic) {
      port.interpolation = look_up(kInterpolations, word, "interpolation").value;
    } else {
      port.semantic = look_up(kSemantics, word, "semantic").value;
      if (text_.accept("[")) port.semantic_index = number_before("]", 127);
      has_semantic = true;
    }
  }
  if (name.file != File::kInput && name.file != File::kOutput) return;
  if (name.file == File::kInput && shader_.stage == Stage::kVertex) {
    if (registers.last >= int{kMaxAttributes}) fail("more than {} attributes", kMaxAttributes);
  } else if (!has_semantic) {
    fail("{}[{}] needs a semantic", name.name, registers.first);
  }
  for (int index = registers.first; index <= registers.last; ++index, ++port.semantic_index) {
    (name.file == File::kInput ? shader_.inputs : shader_.outputs)[index] = port;
  }
}

void Parser::immediate() {
  const int index = size_of(File::kImmediate);
  if (text_.accept("[") && number_before("]", kMaxIndex) != index) fail("expected IMM[{}]", index);
  grow(*find_name(kFiles, "IMM"), index);
  const std::string_view type = text_.word("a type");
  if (!is_one_of(type, {"FLT32", "UINT32", "INT32"})) fail("the type {} is not supported", type);
  text_.expect("{");
  for (std::uint32_t& bits : shader_.immediates.emplace_back()) {
    bits = type == "FLT32" ? text_.float_bits()
                           : text_.integer(std::numeric_limits<std::int32_t>::min(),
                                           std::numeric_limits<std::uint32_t>::max());
    if (!text_.accept(",")) break;
  }
  text_.expect("}");
}

void Parser::property() {
  const std::string_view name = text_.word("a property");
  if (name == "GS_MAX_OUTPUT_VERTICES") {
    shader_.max_vertices = text_.integer(0, kMaxEmittedVertices);
    return;
  }
  const std::string_view value = text_.word("the property's value");
  if (name == "FS_COORD_ORIGIN" && is_one_of(value, {"UPPER_LEFT", "LOWER_LEFT"})) {
    shader_.origin_lower_left = value == "LOWER_LEFT";
  } else if (name == "FS_COORD_PIXEL_CENTER" && is_one_of(value, {"HALF_INTEGER", "INTEGER"})) {
    shader_.integer_pixel_centre = value == "INTEGER";
  } else if (name == "FS_COLOR0_WRITES_ALL_CBUFS") {
    shader_.colour_to_all_targets = value != "0";
  } else if (name == "GS_INPUT_PRIMITIVE") {
    shader_.input_vertices = look_up(kInputPrimitives, value, "input primitive").value;
  } else if (name == "GS_OUTPUT_PRIMITIVE") {
    shader_.output_corners = look_up(kOutputPrimitives, value, "output primitive").value;
  } else if (is_one_of(name, {"LEGACY_MATH_RULES", "MUL_ZERO_WINS"})) {
    shader_.zero_wins = value != "0";
  } else if (value != "0" && !(name == "GS_INVOCATIONS" && value == "1") &&
             !is_one_of(name, {"FS_DEPTH_LAYOUT", "NEXT_SHADER", "NUM_CLIPDIST_ENABLED",
                               "SEPARABLE_PROGRAM"})) {
    fail("the property {} {} is not supported", name, value);
  }
}

}  // namespace rastrum::compiler::tgsi
