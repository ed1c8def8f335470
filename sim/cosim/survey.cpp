#include "sim/cosim/survey.hpp"

#include "model/arch/surface.hpp"

namespace rastrum::sim {
namespace {

/// A tap that calls `visit` with the data items of one launch.
template <class T>
arch::Tap<T> within_launch(std::size_t launch, arch::Tap<T> other, auto visit) {
  return [=, current = std::size_t{0}](const T& item, std::uint64_t cycle) mutable {
    if (other) other(item, cycle);
    if (item.token != arch::Token::kData) {
      ++current;
    } else if (current == launch) {
      visit(item);
    }
  };
}

std::uint32_t pixel_of(const arch::Memory& memory, const arch::Target& target, std::uint32_t x,
                       std::uint32_t y) {
  if (target.format == arch::Format::kNone) return 0;
  const std::uint32_t offset =
      arch::TileShape(target.format).offset_bytes(x, y, target.tiles_per_row);
  std::uint32_t value = 0;
  const auto bytes =
      memory.view(target.address + offset, std::min(4U, arch::element_bytes(target.format)));
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(&value));
  return value;
}

}  // namespace

Survey::Survey(const arch::Config& config, arch::Memory start, const arch::Submission& submission,
               const std::optional<Mismatch>& mismatch)
    : submission_(submission), mismatch_(mismatch) {
  arch::Taps taps;
  // The command processor sends a launch's states together, so the lists stay in step.
  std::vector<arch::SetupState> setups;
  std::vector<arch::Target> colors;
  std::vector<arch::Target> depths;
  taps.command_processor_index_fetch = [&](const auto& state, auto) {
    launches_.push_back({state.barrier});
  };
  taps.command_processor_setup = [&](const auto& state, auto) { setups.push_back(state); };
  taps.command_processor_rop = [&](const auto& state, auto) { colors.push_back(state.targets[0]); };
  taps.command_processor_depth_stencil = [&](const auto& state, auto) {
    depths.push_back(state.target);
  };
  if (mismatch) {
    taps.clipper_primitives = within_launch<arch::ClippedPrimitive>(
        mismatch->launch, {}, [this](const auto& piece) { primitives_ = piece.primitive_id + 1; });
    taps.interpolator_fragments = within_launch<arch::FragmentQuad>(
        mismatch->launch, {}, [this](const auto& quad) { quads_.push_back(quad); });
    arch::Pipeline::for_each_stream(
        config,
        [&]<class T>(const arch::StreamInfo& stream, arch::Tap<T>& tap) {
          if constexpr (requires { T::token; }) {
            if (stream.name != mismatch->stream.name) return;
            tap = within_launch<T>(mismatch->launch, tap, [this](const T&) { ++stream_items_; });
          }
        },
        taps);
  }
  for (golden::Execution golden(config, start, submission, taps); golden.step();) {
  }
  for (std::size_t i = 0; i < launches_.size(); ++i) {
    launches_[i] = {launches_[i].is_barrier, colors[i], depths[i], setups[i].scissor_x1,
                    setups[i].scissor_y1};
  }
}

std::string Survey::name_of(std::size_t launch) const {
  launch = std::min(launch, launches_.size() - 1);
  const std::size_t draws_before =
      std::count_if(launches_.begin(), launches_.begin() + launch,
                    [](const Launch& earlier) { return !earlier.is_barrier; });
  const bool is_barrier = launches_[launch].is_barrier;
  if (is_barrier && draws_before == 0) return "the first barrier";
  const arch::DrawOrigin origin = submission_.origin(draws_before - (is_barrier ? 1 : 0));
  return fmt::format("{}{} {}", is_barrier ? "the barrier after " : "", origin.kind, origin.number);
}

std::string Survey::place() const {
  if (!mismatch_->place.empty() || mismatch_->item >= stream_items_) return mismatch_->place;
  // These streams carry the same number of beats for each primitive, or for each quad.
  const arch::StreamInfo& stream = mismatch_->stream;
  if (stream.producer == "primitive_assembly" &&
      (stream.consumer == "clipper" || stream.consumer == "interpolator")) {
    return fmt::format("primitive {}", mismatch_->item * primitives_ / stream_items_);
  }
  const bool is_fetch = stream.producer == "texture" || stream.consumer == "texture";
  const bool is_shading =
      stream.producer == "fragment_shader" || stream.consumer == "fragment_shader";
  if (!is_shading || (is_fetch && stream_items_ != quads_.size())) return "";
  const arch::FragmentQuad& quad = quads_[mismatch_->item * quads_.size() / stream_items_];
  return fmt::format("primitive {}, the quad at pixel ({}, {})", quad.primitive_id, quad.x, quad.y);
}

std::optional<Survey::TargetDifference> Survey::compare(const Launch& launch,
                                                        const arch::Memory& expected,
                                                        const arch::Memory& actual) const {
  TargetDifference result;
  arch::Image& picture = result.picture;
  for (const Launch& other : launches_) {
    if (!arch::same_bits(other.color, launch.color)) continue;
    picture.width = std::max(picture.width, other.width);
    picture.height = std::max(picture.height, other.height);
  }
  std::size_t wrong_pixels = 0;
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    for (std::uint32_t x = 0; x < picture.width; ++x) {
      const auto differs = [&](const arch::Target& target, const char* name) {
        const std::uint32_t wanted = pixel_of(expected, target, x, y);
        const std::uint32_t got = pixel_of(actual, target, x, y);
        if (wanted != got && result.summary.empty()) {
          result.summary = fmt::format("first pixel ({}, {}), whose {} is {:#010x}, not {:#010x}",
                                       x, y, name, got, wanted);
        }
        return wanted != got;
      };
      const bool color = differs(launch.color, "colour");
      const bool depth = x < launch.width && y < launch.height && differs(launch.depth, "depth");
      const std::uint8_t grey =
          color || depth ? 0 : (pixel_of(expected, launch.color, x, y) >> 8 & 0xff) / 2;
      const auto channel = [&](bool wrong) -> std::uint8_t { return wrong ? 0xff : grey; };
      picture.rgba.insert(picture.rgba.end(), {channel(color), grey, channel(depth), 0xff});
      wrong_pixels += color || depth ? 1 : 0;
    }
  }
  if (wrong_pixels == 0) return std::nullopt;
  result.summary = fmt::format("{} differ; {}", wrong_pixels, result.summary);
  return result;
}

std::optional<Survey::TargetDifference> Survey::compare_targets(const arch::Memory& expected,
                                                                const arch::Memory& actual) const {
  const std::size_t first = mismatch_ ? mismatch_->launch : 0;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> tried;
  for (std::size_t i = 0; i < launches_.size(); ++i) {
    const Launch& launch = launches_[(first + i) % launches_.size()];
    const std::pair targets(launch.color.address, launch.depth.address);
    if (launch.is_barrier || std::ranges::find(tried, targets) != tried.end()) continue;
    tried.push_back(targets);
    if (auto difference = compare(launch, expected, actual)) return difference;
  }
  return std::nullopt;
}

}  // namespace rastrum::sim
