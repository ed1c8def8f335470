// Parses a shader's statements, and the operands of its instructions.
#include "firmware/compiler/tgsi.hpp"

#include "firmware/compiler/tgsi_blocks.hpp"
#include "firmware/compiler/tgsi_components.hpp"
#include "firmware/compiler/tgsi_parser.hpp"

namespace rastrum::compiler::tgsi {
namespace {

bool remove_suffix(std::string_view& word, std::string_view suffix) {
  if (!word.ends_with(suffix)) return false;
  word.remove_suffix(suffix.size());
  return true;
}

bool belongs_in(Stage stage, Opcode opcode) {
  using enum Opcode;
  if (opcode == kEmit || opcode == kEndPrimitive) return stage == Stage::kGeometry;
  return stage == Stage::kFragment ||
         (opcode != kDdx && opcode != kDdy && opcode != kKill && opcode != kKillIf);
}

}  // namespace

Shader Parser::parse() {
  const std::string_view header = name_of(shader_.stage).header;
  if (const auto found = text_.word(header); found != header) {
    fail("expected {}, found '{}'", header, found);
  }
  do {
    if (text_.at_digit()) {
      text_.integer(0, kMaxIndex);
      text_.expect(":");
    }
    const std::string_view word = text_.word(text_.at_end() ? "END" : "a statement");
    if (word == "DCL") {
      declaration();
    } else if (word == "IMM") {
      immediate();
    } else if (word == "PROPERTY") {
      property();
    } else {
      instruction(word);
    }
  } while (shader_.instructions.empty() || shader_.instructions.back().opcode != Opcode::kEnd);
  if (!text_.at_end()) fail("there is text after END");
  if (shader_.stage == Stage::kGeometry) {
    if (shader_.input_vertices == 0 || shader_.output_corners == 0) {
      refuse(1, "a geometry shader needs GS_INPUT_PRIMITIVE and GS_OUTPUT_PRIMITIVE");
    }
    size_of(File::kEmitter) = 1;
  }
  match_blocks(shader_);
  return std::move(shader_);
}

/// Constants, samplers and addresses need no declaration: their use says all there is to say.
void Parser::check_declared(const FileName& name, int index) {
  if (name.file == File::kAddress || name.file == File::kConstant || name.file >= File::kSampler) {
    grow(name, index);
  }
  if (index >= size_of(name.file) ||
      (name.file == File::kInput && !shader_.inputs.contains(index)) ||
      (name.file == File::kOutput && !shader_.outputs.contains(index))) {
    fail("{}[{}] is not declared", name.name, index);
  }
}

/// TGSI does not say where an array of samplers ends: at the latest, where the target changes.
Range Parser::sampler_array(const FileName& name, int first) {
  grow(name, first);
  int last = first;
  while (last + 1 < size_of(name.file) && view_targets_[last + 1] == view_targets_[first]) ++last;
  return {first, last};
}

Subscript Parser::subscript() {
  if (text_.at_digit()) return {.index = number_before("]", kMaxIndex)};
  const FileName& name = file();
  if (name.file >= File::kSampler) fail("a sampler is not an index");
  text_.expect("[");
  const int index = number_before("]", kMaxIndex);
  check_declared(name, index);
  Subscript result{.indirect = Indirect{name.file, index, read_swizzle(text_)[0]}};
  if (text_.accept("]")) return result;
  const int sign = text_.accept("-") ? -1 : 1;
  result.index = sign * number_before("]", kMaxIndex);
  return result;
}

Register Parser::register_name() {
  const FileName& name = file();
  text_.expect("[");
  Subscript inner = subscript();
  Subscript outer;
  const bool has_rows = name.file == File::kConstant ||
                        (name.file == File::kInput && shader_.stage == Stage::kGeometry);
  if (has_rows && text_.accept("[")) outer = std::exchange(inner, subscript());
  Register result{inner, name.file, outer, {inner.index, inner.index}};
  if (result.is_in_block()) {
    if (!outer.indirect) grow_block(outer.index, inner.indirect ? 0 : inner.index);
  } else if (!inner.indirect) {
    check_declared(name, inner.index);
  } else if (name.file >= File::kSampler) {
    result.reach = sampler_array(name, std::max(inner.index, 0));
  } else {
    if (size_of(name.file) == 0) fail("no {} is declared", name.name);
    result.reach = {0, size_of(name.file) - 1};
  }
  if (inner.indirect && text_.accept("(")) {
    const auto array = arrays_.find({name.file, number_before(")", kMaxInstructions)});
    result.names_array =
        array != arrays_.end() && !result.is_in_block() && name.file < File::kSampler;
    if (result.names_array) result.reach = array->second;
  }
  return result;
}

Source Parser::source() {
  const bool negate = text_.accept("-");
  const bool absolute = text_.accept("|");
  const Source result{register_name(), read_swizzle(text_), absolute, negate};
  if (absolute) text_.expect("|");
  return result;
}

std::array<int, 3> Parser::texel_offset() {
  const Register name = register_name();
  if (name.file != File::kImmediate || name.indirect) fail("a texel offset must be an immediate");
  const Swizzle swizzle = read_offset_swizzle(text_);
  std::array<int, 3> offset{};
  for (std::size_t i = 0; i < offset.size(); ++i) {
    offset[i] = static_cast<std::int32_t>(shader_.immediates[name.index][swizzle[i]]);
  }
  return offset;
}

void Parser::instruction(std::string_view name) {
  if (shader_.instructions.size() == kMaxInstructions) {
    fail("more than {} TGSI instructions", kMaxInstructions);
  }
  Instruction result{.line = text_.line()};
  remove_suffix(name, "_PRECISE");
  result.saturate = remove_suffix(name, "_SAT");
  const OpcodeName& entry = look_up(kOpcodes, name, "opcode");
  result.opcode = entry.opcode;
  const bool fetches = is_fetch(entry.opcode);
  if (!belongs_in(shader_.stage, entry.opcode)) {
    fail("{} in a {} shader is not supported", name, name_of(shader_.stage).noun);
  }
  if (entry.opcode < Opcode::kKill) {
    result.destination = {register_name(), read_write_mask(text_)};
    const File written = result.destination.file;
    if (written == File::kInput || written > File::kAddress) {
      fail("{} cannot be written", kFiles[static_cast<int>(written)].name);
    }
  }
  for (int i = 0; i < entry.sources; ++i) {
    if (result.destination.mask != 0) text_.expect(",");
    const bool is_sampler = result.sources.emplace_back(source()).file >= File::kSampler;
    if (is_sampler != (fetches && i + 1 == entry.sources)) {
      fail("source {} of {} {} be a sampler", i + 1, name, is_sampler ? "cannot" : "must");
    }
  }
  if (fetches) {
    text_.expect(",");
    result.texture = texture_target();
    if (text_.accept(",")) result.offset = texel_offset();
  }
  if (entry.opcode == Opcode::kEmit || entry.opcode == Opcode::kEndPrimitive) {
    result.destination = {plain_register(File::kEmitter, 0), 0b0011};
  }
  if (text_.accept(",")) fail("there are too many operands");
  if (text_.accept(":")) text_.integer(0, kMaxIndex);
  shader_.instructions.push_back(std::move(result));
}

Shader parse(std::string_view text, Stage stage) { return Parser(text, stage).parse(); }

}  // namespace rastrum::compiler::tgsi
