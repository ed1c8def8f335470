#include "firmware/compiler/register_files.hpp"

namespace rastrum::compiler {

RegisterFiles::RegisterFiles(const tgsi::Shader& shader, Builder& builder) : builder_(builder) {
  for (int file = 0; file < tgsi::kFileCount; ++file) files_[file].resize(shader.file_sizes[file]);
  for (int i = 0; i < 4; ++i) {
    for (int index = 0; index < shader.size_of(tgsi::File::kImmediate); ++index) {
      at({tgsi::File::kImmediate, index, i}) = literal_bits(shader.immediates[index][i]);
    }
    for (int index = 0; index < shader.size_of(tgsi::File::kConstant); ++index) {
      at({tgsi::File::kConstant, index, i}) = {Operand::Kind::kUserConstant, 4U * index + i};
    }
  }
}

Operand RegisterFiles::address(const tgsi::Register& name) {
  return at({name.indirect->file, name.indirect->index, name.indirect->component});
}

Operand RegisterFiles::equals(Operand address, int offset) {
  return builder_.operation(Opcode::kIntEqual, address, literal_bits(offset));
}

Operand RegisterFiles::read_constant(const tgsi::Register& name, int component) {
  // Scaled as a float, a huge address saturates where an integer would wrap back into range.
  const std::optional<Node> maker = builder_.definition(address(name));
  const std::optional<Node> whole = maker && maker->opcode == Opcode::kFloatToInt
                                        ? builder_.definition(maker->source[0])
                                        : std::nullopt;
  const bool is_whole =
      whole && (whole->opcode == Opcode::kFloor || whole->opcode == Opcode::kTruncate);
  const Operand vectors =
      is_whole ? maker->source[0] : builder_.operation(Opcode::kIntToFloat, address(name));
  Operand word = builder_.operation(Opcode::kFloatToInt,
                                    builder_.operation(Opcode::kMultiply, vectors, literal(4)));
  if (bounds_constants_) {
    constexpr Operand kNowhere = literal_bits(1 << 30);
    const auto room = std::ssize(files_[static_cast<int>(tgsi::File::kConstant)]) - name.index;
    const Operand is_declared =
        builder_.operation(Opcode::kSetLess, vectors, literal(static_cast<float>(room)));
    word = builder_.operation(Opcode::kSelect, is_declared, word, kNowhere);
  }
  return builder_.load_constant(word, 4 * name.index + component);
}

Operand RegisterFiles::read_component(const tgsi::Register& name, int component) {
  if (!name.indirect) return at({name.file, name.index, component});
  if (const Operand offset = address(name); offset.is_literal()) {
    const std::int64_t index = std::int64_t{name.index} + static_cast<std::int32_t>(offset.index);
    if (index < name.reach.first || index > name.reach.last) return {};
    return at({name.file, static_cast<int>(index), component});
  }
  if (name.file == tgsi::File::kConstant) return read_constant(name, component);
  Operand result;
  for (int index = name.reach.first; index <= name.reach.last; ++index) {
    result = builder_.operation(Opcode::kSelect, equals(address(name), index - name.index),
                                at({name.file, index, component}), result);
  }
  return result;
}

Vector RegisterFiles::read(const tgsi::Source& source) {
  Vector result;
  for (int i = 0; i < 4; ++i) {
    result[i] = read_component(source, source.swizzle[i]);
    if (source.absolute) result[i] = magnitude(result[i]);
    if (source.negate) result[i] = -result[i];
  }
  return result;
}

void RegisterFiles::write(const tgsi::Destination& destination, const Vector& value) {
  // The address may itself be among the registers that are written.
  const Operand offset = destination.indirect ? address(destination) : Operand{};
  for (int index = destination.reach.first; index <= destination.reach.last; ++index) {
    const Operand hit = equals(offset, index - destination.index);
    for (int i = 0; i < 4; ++i) {
      if ((destination.mask >> i & 1) == 0) continue;
      Operand& held = at({destination.file, index, i});
      held = builder_.operation(Opcode::kSelect, hit, value[i], held);
    }
  }
}

}  // namespace rastrum::compiler
