// Links vertex and geometry shaders to what comes before them, and to the clipper and the varyings.
#include <algorithm>
#include <bit>

#include "firmware/compiler/arithmetic.hpp"
#include "firmware/compiler/compilation.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/compiler/error.hpp"

namespace rastrum::compiler {
namespace {

/// The slots of a shaded vertex, from the output registers as they stand.
class VertexWriter {
 public:
  VertexWriter(Compilation& compilation, const VertexKey& key)
      : compilation_(compilation), key_(key) {
    layout_.varying_count = key.varyings.size();
    for (const int index : key.captured_outputs) {
      layout_.captured_varyings.push_back(place_capture(index));
    }
    if (layout_.varying_count > kMaxVaryings) refuse(1, "more than {} varyings", kMaxVaryings);
    if (key.feeds_geometry) return;
    layout_.has_point_size =
        key.per_vertex_point_size && compilation.declares(Semantic::kPointSize);
    layout_.has_edge_flag = key.edge_flag && compilation.declares(Semantic::kEdgeFlag);
    layout_.has_layer = compilation.declares(Semantic::kLayer);
    layout_.has_extras = layout_.has_point_size || layout_.has_edge_flag || layout_.has_layer ||
                         compilation.shader().stage == tgsi::Stage::kGeometry;
    layout_.clip_distances = std::popcount(key.clip_planes);
    layout_.first_varying_slot = (layout_.has_extras ? 2 : 1) + (layout_.clip_distances + 3) / 4;
  }

  const VertexLayout& layout() const { return layout_; }

  std::vector<Vector> slots(Operand starts_strip = {}) {
    std::vector<Vector> slots(layout_.first_varying_slot);
    if (!key_.feeds_geometry) {
      slots[0] = compilation_.output(Semantic::kPosition);
      if (layout_.has_extras) {
        slots[1] = {scalar(layout_.has_point_size, Semantic::kPointSize),
                    scalar(layout_.has_edge_flag, Semantic::kEdgeFlag),
                    scalar(layout_.has_layer, Semantic::kLayer), starts_strip};
      }
      unsigned word = layout_.has_extras ? 8 : 4;
      for (std::uint8_t plane = 0; plane < kMaxClipPlanes; ++plane) {
        if ((key_.clip_planes >> plane & 1) == 0) continue;
        slots[word / 4][word % 4] = clip_distance(plane);
        ++word;
      }
    }
    for (const Varying& wanted : key_.varyings) slots.push_back(varying(wanted));
    slots.resize(layout_.first_varying_slot + layout_.varying_count);
    for (std::size_t i = 0; i < key_.captured_outputs.size(); ++i) {
      slots[layout_.first_varying_slot + layout_.captured_varyings[i]] =
          captured(key_.captured_outputs[i]);
    }
    return slots;
  }

 private:
  unsigned place_capture(int index) {
    const auto port = compilation_.shader().outputs.find(index);
    const auto carrier = std::ranges::find_if(key_.varyings, [&](const Varying& varying) {
      return port != compilation_.shader().outputs.end() &&
             varying.semantic == port->second.semantic &&
             varying.index == port->second.semantic_index;
    });
    return carrier != key_.varyings.end() ? carrier - key_.varyings.begin()
                                          : layout_.varying_count++;
  }

  Operand scalar(bool is_present, Semantic semantic) {
    return is_present ? compilation_.output(semantic)[0] : Operand{};
  }

  /// The planes are the driver's constants, unless the shader works out the distances itself.
  Operand clip_distance(std::uint8_t plane) {
    if (compilation_.declares(Semantic::kClipDistance, 0) ||
        compilation_.declares(Semantic::kClipDistance, 1)) {
      return compilation_.output(Semantic::kClipDistance, plane / 4)[plane % 4];
    }
    Vector equation;
    for (std::uint16_t i = 0; i < 4; ++i) {
      equation[i] =
          compilation_.builder().driver_constant({DriverConstant::Kind::kClipPlane, plane, i});
    }
    const Vector vertex = compilation_.output(
        compilation_.declares(Semantic::kClipVertex) ? Semantic::kClipVertex : Semantic::kPosition);
    return Arithmetic(compilation_.builder(), false).dot(vertex, equation, 4);
  }

  Vector clamped(Semantic semantic, const Vector& value) {
    const bool is_colour = semantic == Semantic::kColour || semantic == Semantic::kBackColour;
    return key_.clamp_colour && is_colour ? compilation_.saturated(value) : value;
  }

  Vector varying(const Varying& wanted) {
    Semantic semantic = wanted.semantic;
    // Without a colour of its own, the back has the front's.
    if (semantic == Semantic::kBackColour && !compilation_.declares(semantic, wanted.index)) {
      semantic = Semantic::kColour;
    }
    Vector value = compilation_.output(semantic, wanted.index);
    for (int i = 0; i < 4; ++i) {
      if ((wanted.mask >> i & 1) == 0) value[i] = {};
    }
    return clamped(semantic, value);
  }

  Vector captured(int index) {
    const auto port = compilation_.shader().outputs.find(index);
    if (port == compilation_.shader().outputs.end()) return {};
    return clamped(port->second.semantic,
                   compilation_.registers().vector(tgsi::File::kOutput, index));
  }

  Compilation& compilation_;
  const VertexKey& key_;
  VertexLayout layout_;
};

/// Emitted vertices follow one another in local memory, after the slot that counts their slots.
class GeometryLinker {
 public:
  GeometryLinker(std::string_view tgsi, const VertexKey& key)
      : compilation_(tgsi, tgsi::Stage::kGeometry),
        shader_(compilation_.shader()),
        builder_(compilation_.builder()),
        writer_(compilation_, key),
        vertex_words_(4 * (writer_.layout().first_varying_slot + writer_.layout().varying_count)),
        id_(builder_.new_vector()) {}

  GeometryProgram link() {
    set_inputs();
    builder_.reserve_local(4 + shader_.max_vertices * vertex_words_);
    starts_strip() = literal_bits(1);
    compilation_.translate(writer_.layout().clip_distances != 0, [&](tgsi::Opcode opcode) {
      if (opcode == tgsi::Opcode::kEmit) emit_vertex();
      starts_strip() = literal_bits(opcode == tgsi::Opcode::kEmit ? 0 : 1);
    });
    builder_.store_local({}, 0,
                         builder_.operation(Opcode::kShiftRight, words_emitted(), literal_bits(2)));
    compilation_.close({});

    GeometryProgram program;
    compilation_.finish(choose_inputs(program), program);
    program.input_vertices = shader_.input_vertices;
    program.output_corners = shader_.output_corners;
    program.max_vertices = shader_.max_vertices;
    program.layout = writer_.layout();
    return program;
  }

 private:
  struct Input {
    Varying varying;
    std::vector<Vector> by_vertex;
  };

  Operand& words_emitted() { return compilation_.registers().at({tgsi::File::kEmitter, 0, 0}); }
  Operand& starts_strip() { return compilation_.registers().at({tgsi::File::kEmitter, 0, 1}); }

  const Input& new_input(Semantic semantic, int index) {
    Input& input = inputs_.emplace_back(Input{{semantic, static_cast<std::uint8_t>(index)}, {}});
    for (int i = 0; i < shader_.input_vertices; ++i) {
      input.by_vertex.push_back(builder_.new_vector());
    }
    return input;
  }

  void set_inputs() {
    RegisterFiles& registers = compilation_.registers();
    new_input(Semantic::kPosition, 0);  // For a shader that reads nothing.
    for (const auto& [index, port] : shader_.inputs) {
      const Input& input = new_input(port.semantic, port.semantic_index);
      for (int vertex = 0; vertex < shader_.input_vertices; ++vertex) {
        registers.input(index, vertex) =
            port.semantic == Semantic::kPrimitiveId ? replicated(id_[0]) : input.by_vertex[vertex];
      }
    }
    // The only invocation is number 0.
    for (const auto& [index, value] : shader_.system_values) {
      if (value != tgsi::SystemValue::kPrimitiveId) continue;
      registers.vector(tgsi::File::kSystemValue, index) = replicated(id_[0]);
    }
  }

  void emit_vertex() {
    const Operand start = words_emitted();
    const Operand has_room = builder_.operation(Opcode::kUintLess, start,
                                                literal_bits(shader_.max_vertices * vertex_words_));
    const Operand word = builder_.operation(Opcode::kSelect, has_room, start, kNowhere);
    int offset = 4;
    for (const Vector& slot : writer_.slots(starts_strip())) {
      for (const Operand& a : slot) builder_.store_local(word, offset++, a);
    }
    words_emitted() = builder_.operation(
        Opcode::kIntAdd, start,
        builder_.operation(Opcode::kBitAnd, has_room, literal_bits(vertex_words_)));
  }

  /// Every vertex brings what the shader reads of any.
  std::vector<Vector> choose_inputs(GeometryProgram& program) {
    std::vector<const Input*> chosen;
    for (Input& input : inputs_) {
      for (const Vector& value : input.by_vertex) {
        input.varying.mask |= compilation_.components_read(value);
      }
      if (input.varying.mask != 0) chosen.push_back(&input);
    }
    if (chosen.empty()) chosen.push_back(&inputs_.front());
    if (chosen.size() > kMaxVaryings) {
      refuse(1, "the shader reads more than {} varyings", kMaxVaryings);
    }
    std::vector<Vector> slots = {id_};
    for (int vertex = 0; vertex < shader_.input_vertices; ++vertex) {
      for (const Input* input : chosen) slots.push_back(input->by_vertex[vertex]);
    }
    for (const Input* input : chosen) program.inputs.push_back(input->varying);
    return slots;
  }

  Compilation compilation_;
  const tgsi::Shader& shader_;
  Builder& builder_;
  VertexWriter writer_;
  unsigned vertex_words_;
  Vector id_;
  std::vector<Input> inputs_;
};

}  // namespace

VertexProgram compile_vertex(std::string_view tgsi, const VertexKey& key) {
  Compilation compilation(tgsi, tgsi::Stage::kVertex);
  VertexWriter writer(compilation, key);
  std::vector<std::uint8_t> attributes;
  std::vector<Vector> candidates;
  const auto new_input = [&](std::uint8_t attribute) {
    attributes.push_back(attribute);
    return candidates.emplace_back(compilation.builder().new_vector());
  };
  for (const auto& [index, port] : compilation.shader().inputs) {
    compilation.registers().input(index) = new_input(index);
  }
  const Vector ids = new_input(VertexInput::kIds);
  for (const auto& [index, value] : compilation.shader().system_values) {
    compilation.registers().vector(tgsi::File::kSystemValue, index) =
        replicated(ids[value == tgsi::SystemValue::kVertexId ? 0 : 1]);
  }
  compilation.translate(writer.layout().clip_distances != 0);
  std::vector<Vector> outputs = writer.slots();
  if (outputs.empty()) outputs.emplace_back();
  compilation.close(outputs);

  VertexProgram program;
  program.layout = writer.layout();
  for (const InputSlot& slot : compilation.finish(candidates, program)) {
    program.inputs.push_back({attributes[slot.candidate], slot.mask});
  }
  if (program.inputs.empty()) program.inputs.emplace_back();
  return program;
}

GeometryProgram compile_geometry(std::string_view tgsi, const VertexKey& key) {
  return GeometryLinker(tgsi, key).link();
}

}  // namespace rastrum::compiler
