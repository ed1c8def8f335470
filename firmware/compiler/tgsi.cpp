#include "firmware/compiler/tgsi.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/scanner.hpp"
#include "firmware/compiler/tgsi_blocks.hpp"
#include "firmware/compiler/tgsi_components.hpp"
#include "firmware/compiler/tgsi_names.hpp"

namespace rastrum::compiler::tgsi {
namespace {

constexpr int kMaxIndex = 1 << 20;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool remove_suffix(std::string_view& word, std::string_view suffix) {
  if (!word.ends_with(suffix)) return false;
  word.remove_suffix(suffix.size());
  return true;
}

class Parser {
 public:
  Parser(std::string_view text, Stage stage) : text_(text), shader_{.stage = stage} {}

  Shader parse() {
    const std::string_view header = shader_.stage == Stage::kVertex ? "VERT" : "FRAG";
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
    match_blocks(shader_.instructions);
    return std::move(shader_);
  }

 private:
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) const {
    refuse(text_.line(), cause, std::forward<Args>(args)...);
  }

  template <class Entry, std::size_t kSize>
  const Entry& look_up(const std::array<Entry, kSize>& table, std::string_view word,
                       std::string_view what) const {
    const Entry* entry = find_name(table, word);
    if (entry == nullptr) fail("the {} {} is not supported", what, word);
    return *entry;
  }

  const FileName& file() { return look_up(kFiles, text_.word("a register"), "register file"); }
  int& size_of(File file) { return shader_.file_sizes[static_cast<int>(file)]; }

  int number_before(std::string_view closer, int highest) {
    const int number = text_.integer(0, highest);
    text_.expect(closer);
    return number;
  }

  void grow(const FileName& name, int index) {
    if (index >= name.limit) {
      fail("{0}[{1}] is past the limit, {0}[{2}]", name.name, index, name.limit - 1);
    }
    size_of(name.file) = std::max(size_of(name.file), index + 1);
  }

  /// Whether the index just read was the buffer's, with the register's still to come.
  bool was_buffer_index(File file, bool is_zero) {
    if (file != File::kConstant || !text_.accept("[")) return false;
    if (!is_zero) fail("constant buffers other than 0 are not supported");
    return true;
  }

  Range range() {
    const int first = text_.integer(0, kMaxIndex);
    const int last = text_.accept("..") ? text_.integer(first, kMaxIndex) : first;
    text_.expect("]");
    return {first, last};
  }

  TextureTarget texture_target() {
    return look_up(kTargets, text_.word("a texture target"), "texture target").value;
  }

  void sampler_view(Range views) {
    if (text_.accept(",")) texture_target();  // A fetch names its own.
    while (text_.accept(",")) {
      const auto number = look_up(kReturnTypes, text_.word("a return type"), "return type").value;
      for (int i = views.first; i <= views.last; ++i) shader_.view_numbers.emplace(i, number);
    }
  }

  void declaration() {
    const FileName& name = file();
    if (name.file == File::kImmediate) fail("an immediate is declared by IMM, with its values");
    text_.expect("[");
    Range registers = range();
    if (was_buffer_index(name.file, registers.last == 0)) registers = range();
    grow(name, registers.last);
    read_write_mask(text_);
    if (name.file == File::kSamplerView) return sampler_view(registers);

    Port port{.line = text_.line()};
    bool has_semantic = false;
    while (text_.accept(",")) {
      const std::string_view word = text_.word("an attribute of the declaration");
      // One sample a pixel has nowhere to be but the centre.
      if (is_one_of(word, {"LOCAL", "INVARIANT", "CENTROID"})) continue;
      if (word == "ARRAY") {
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

  void immediate() {
    const int index = size_of(File::kImmediate);
    if (text_.accept("[") && number_before("]", kMaxIndex) != index)
      fail("expected IMM[{}]", index);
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

  void property() {
    const std::string_view name = text_.word("a property");
    const std::string_view value = text_.word("the property's value");
    if (name == "FS_COORD_ORIGIN" && is_one_of(value, {"UPPER_LEFT", "LOWER_LEFT"})) {
      shader_.origin_lower_left = value == "LOWER_LEFT";
    } else if (name == "FS_COORD_PIXEL_CENTER" && is_one_of(value, {"HALF_INTEGER", "INTEGER"})) {
      shader_.integer_pixel_centre = value == "INTEGER";
    } else if (is_one_of(name, {"LEGACY_MATH_RULES", "MUL_ZERO_WINS"})) {
      shader_.zero_wins = value != "0";
    } else if (value != "0" &&
               !is_one_of(name, {"FS_COLOR0_WRITES_ALL_CBUFS", "FS_DEPTH_LAYOUT", "NEXT_SHADER",
                                 "NUM_CLIPDIST_ENABLED", "SEPARABLE_PROGRAM"})) {
      fail("the property {} {} is not supported", name, value);
    }
  }

  /// Constants, samplers and addresses need no declaration: their use says all there is to say.
  void check_declared(const FileName& name, int index) {
    if (name.file >= File::kAddress && name.file != File::kImmediate) grow(name, index);
    if (index >= size_of(name.file) ||
        (name.file == File::kInput && !shader_.inputs.contains(index)) ||
        (name.file == File::kOutput && !shader_.outputs.contains(index))) {
      fail("{}[{}] is not declared", name.name, index);
    }
  }

  Register subscript(File target) {
    if (text_.at_digit()) return {.file = target, .index = number_before("]", kMaxIndex)};
    const FileName& name = file();
    if (name.file >= File::kSampler) fail("a sampler is not an index");
    text_.expect("[");
    const int index = number_before("]", kMaxIndex);
    check_declared(name, index);
    Register result{.file = target, .indirect = Indirect{name.file, index, read_swizzle(text_)[0]}};
    if (text_.accept("]")) return result;
    const int sign = text_.accept("-") ? -1 : 1;
    result.index = sign * number_before("]", kMaxIndex);
    return result;
  }

  Register register_name() {
    const FileName& name = file();
    text_.expect("[");
    Register result = subscript(name.file);
    if (was_buffer_index(name.file, result.index == 0 && !result.indirect)) {
      result = subscript(name.file);
    }
    if (!result.indirect) {
      check_declared(name, result.index);
      result.reach = {result.index, result.index};
      return result;
    }
    if (name.file >= File::kSampler) fail("indirect samplers are not supported");
    if (size_of(name.file) == 0) fail("no {} is declared", name.name);
    result.reach = {0, size_of(name.file) - 1};
    if (text_.accept("(")) {
      const auto array = arrays_.find({name.file, number_before(")", kMaxInstructions)});
      if (array != arrays_.end()) result.reach = array->second;
    }
    return result;
  }

  Source source() {
    const bool negate = text_.accept("-");
    const bool absolute = text_.accept("|");
    const Source result{register_name(), read_swizzle(text_), absolute, negate};
    if (absolute) text_.expect("|");
    return result;
  }

  std::array<int, 3> texel_offset() {
    const Register name = register_name();
    if (name.file != File::kImmediate || name.indirect) fail("a texel offset must be an immediate");
    const Swizzle swizzle = read_offset_swizzle(text_);
    std::array<int, 3> offset{};
    for (std::size_t i = 0; i < offset.size(); ++i) {
      offset[i] = static_cast<std::int32_t>(shader_.immediates[name.index][swizzle[i]]);
    }
    return offset;
  }

  void instruction(std::string_view name) {
    if (shader_.instructions.size() == kMaxInstructions) {
      fail("more than {} TGSI instructions", kMaxInstructions);
    }
    Instruction result{.line = text_.line()};
    remove_suffix(name, "_PRECISE");
    result.saturate = remove_suffix(name, "_SAT");
    const OpcodeName& entry = look_up(kOpcodes, name, "opcode");
    result.opcode = entry.opcode;
    const bool fetches = is_fetch(entry.opcode);
    if (shader_.stage == Stage::kVertex && (name.starts_with("DD") || name.starts_with("KILL"))) {
      fail("{} in a vertex shader is not supported", name);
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
    if (text_.accept(",")) fail("there are too many operands");
    if (text_.accept(":")) text_.integer(0, kMaxIndex);
    shader_.instructions.push_back(std::move(result));
  }

  Scanner text_;
  Shader shader_;
  std::map<std::pair<File, int>, Range> arrays_;
};

}  // namespace

Shader parse(std::string_view text, Stage stage) { return Parser(text, stage).parse(); }

}  // namespace rastrum::compiler::tgsi
