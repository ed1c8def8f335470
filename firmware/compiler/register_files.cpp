#include "firmware/compiler/register_files.hpp"

#include <algorithm>

namespace rastrum::compiler {

RegisterFiles::RegisterFiles(const tgsi::Shader& shader, Builder& builder)
    : shader_(shader), builder_(builder) {
  for (int file = 0; file < tgsi::kFileCount; ++file) {
    const int rows = file == static_cast<int>(tgsi::File::kInput) ? shader.input_vertices : 1;
    files_[file].resize(shader.file_sizes[file] * std::max(rows, 1));
  }
  for (int i = 0; i < 4; ++i) {
    for (int index = 0; index < shader.size_of(tgsi::File::kImmediate); ++index) {
      at({tgsi::File::kImmediate, index, i}) = literal_bits(shader.immediates[index][i]);
    }
    for (int index = 0; index < shader.size_of(tgsi::File::kConstant); ++index) {
      at({tgsi::File::kConstant, index, i}) = {Operand::Kind::kUserConstant, 4U * index + i};
    }
  }
}

void RegisterFiles::start(bool has_driver_constants) {
  bounds_constants_ = has_driver_constants;
  arrays_ = place_local_arrays(shader_, builder_);
}

const LocalArray* RegisterFiles::find_array(const tgsi::Register& name) const {
  if (name.file != tgsi::File::kTemporary) return nullptr;
  const auto array = std::ranges::partition_point(
      arrays_, [&](const LocalArray& before) { return before.range.last < name.reach.first; });
  return array != arrays_.end() && array->range.overlaps(name.reach) ? &*array : nullptr;
}

Operand RegisterFiles::address(const tgsi::Subscript& subscript) {
  if (!subscript.indirect) return {};
  const auto [file, index, component] = *subscript.indirect;
  return read_component(tgsi::plain_register(file, index), component);
}

Operand RegisterFiles::sum(const tgsi::Subscript& subscript, int bias) {
  return builder_.operation(Opcode::kIntAdd, address(subscript),
                            literal_bits(subscript.index + bias));
}

Operand RegisterFiles::names(const tgsi::Subscript& subscript, int index) {
  return builder_.operation(Opcode::kIntEqual, address(subscript),
                            literal_bits(index - subscript.index));
}

Operand RegisterFiles::local_word(const tgsi::Register& name, const LocalArray& array) {
  const Operand element = sum(name, -array.range.first);
  const Operand is_inside =
      builder_.operation(Opcode::kUintLess, element, literal_bits(array.range.size()));
  const Operand word =
      builder_.operation(Opcode::kIntMultiply, element, literal_bits(array.components));
  return builder_.operation(Opcode::kSelect, is_inside, word, kNowhere);
}

template <class Element>
Operand RegisterFiles::choose(const tgsi::Subscript& subscript, tgsi::Range reach,
                              Element element) {
  const Operand offset = address(subscript);
  if (offset.is_literal()) {
    const auto index = std::int64_t{subscript.index} + static_cast<std::int32_t>(offset.index);
    return index < reach.first || index > reach.last ? Operand{} : element(static_cast<int>(index));
  }
  Operand result;
  for (int index = reach.first; index <= reach.last; ++index) {
    const Operand hit = names(subscript, index);
    result = builder_.operation(Opcode::kSelect, hit, element(index), result);
  }
  return result;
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
    const auto room = shader_.size_of(tgsi::File::kConstant) - name.index;
    const Operand is_declared =
        builder_.operation(Opcode::kSetLess, vectors, literal(static_cast<float>(room)));
    word = builder_.operation(Opcode::kSelect, is_declared, word, kNowhere);
  }
  return builder_.load_constant(word, 4 * name.index + component);
}

Operand RegisterFiles::read_block(int block, const tgsi::Subscript& subscript, int component) {
  if (shader_.block_sizes[block] == 0) return {};
  const Operand vector = sum(subscript);
  if (vector.is_literal() && vector.index < tgsi::kMaxBlockVectors) {
    const DriverConstant word{DriverConstant::Kind::kUniform, static_cast<std::uint8_t>(block),
                              static_cast<std::uint16_t>(4 * vector.index + component)};
    const std::size_t taken = 4 * shader_.size_of(tgsi::File::kConstant) +
                              tgsi::kReservedConstants + builder_.driver_constants().size();
    if (taken < arch::kShaderConstants || builder_.driver_constants().contains(word)) {
      return builder_.driver_constant(word);
    }
  }
  const Builder::FetchPart load{{vector},
                                arch::fetch_literal(block, 0, arch::SampleOperation::kLoad)};
  return builder_.fetch({&load, 1})[component];
}

Operand RegisterFiles::read_component(const tgsi::Register& name, int component) {
  if (name.is_in_block()) {
    return choose(name.row, {1, arch::kMaxUniformBlocks - 1},
                  [&](int block) { return read_block(block, name, component); });
  }
  if (const LocalArray* array = find_array(name)) {
    if (component >= array->components) return {};
    return builder_.load_local(local_word(name, *array), array->first_word + component);
  }
  if (name.file == tgsi::File::kConstant && !address(name).is_literal()) {
    return read_constant(name, component);
  }
  if (name.file == tgsi::File::kInput) {
    return choose(name.row, {0, std::max(shader_.input_vertices, 1) - 1}, [&](int vertex) {
      return choose(name, name.reach, [&](int index) { return input(index, vertex)[component]; });
    });
  }
  return choose(name, name.reach, [&](int index) { return at({name.file, index, component}); });
}

Vector RegisterFiles::read(const tgsi::Source& source) {
  Vector result;
  for (int i = 0; i < 4; ++i) {
    const auto first =
        std::ranges::find(source.swizzle, source.swizzle[i]) - source.swizzle.begin();
    result[i] = first < i ? result[first] : read_component(source, source.swizzle[i]);
  }
  return result;
}

void RegisterFiles::write(const tgsi::Destination& destination, const Vector& value) {
  if (const LocalArray* array = find_array(destination)) {
    const Operand word = local_word(destination, *array);
    for (int i = 0; i < 4; ++i) {
      if (destination.mask >> i & 1) builder_.store_local(word, array->first_word + i, value[i]);
    }
    return;
  }
  // The address may itself be among the registers that are written.
  const Operand offset = address(destination);
  for (int index = destination.reach.first; index <= destination.reach.last; ++index) {
    const Operand hit =
        builder_.operation(Opcode::kIntEqual, offset, literal_bits(index - destination.index));
    for (int i = 0; i < 4; ++i) {
      if ((destination.mask >> i & 1) == 0) continue;
      Operand& held = at({destination.file, index, i});
      held = builder_.operation(Opcode::kSelect, hit, value[i], held);
    }
  }
}

}  // namespace rastrum::compiler
