#include "model/golden/stream_out/capture_writer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "model/arch/line_access.hpp"

namespace rastrum::golden {
namespace {

std::uint32_t corners_of(const arch::StreamOutState& state) {
  return static_cast<std::uint32_t>(state.shape);
}

}  // namespace

void CaptureWriter::begin(const State& state) {
  for (std::uint32_t i = 0; i < arch::kCaptureBuffers; ++i) {
    const arch::CaptureBuffer& buffer = state.buffers[i];
    if (buffer.stride_words != 0) progress_[i] = memory_.load<Progress>(buffer.progress_address);
  }
  has_begun_ = true;
}

bool CaptureWriter::take(const State& state, const arch::PrimitiveBeat& beat) {
  varyings_[taken_] = beat.value;
  if (++taken_ < state.varying_count) return false;
  taken_ = 0;
  if (!fits(state)) {
    ++counters_.overflows;
    return true;
  }
  ++counters_.primitives;
  ++primitives_;
  corners_left_ = corners_of(state);
  // Drawn again as a list, the triangle must keep its winding and its provoking vertex.
  corner_ = corners_left_ == 3 ? (beat.provoking + (state.provoking_first ? 0 : 1)) % 3 : 0;
  return true;
}

bool CaptureWriter::fits(const State& state) const {
  for (std::uint32_t i = 0; i < arch::kCaptureBuffers; ++i) {
    const arch::CaptureBuffer& buffer = state.buffers[i];
    const std::uint64_t size_bytes = std::uint64_t{4} * buffer.stride_words * corners_of(state);
    if (size_bytes != 0 && progress_[i].bytes + size_bytes > buffer.size_bytes) return false;
  }
  return true;
}

bool CaptureWriter::store(const State& state) {
  const arch::Capture& capture = state.captures[capture_];
  const std::uint32_t address = state.buffers[capture.buffer].address +
                                progress_[capture.buffer].bytes +
                                4 * (capture.offset_words + words_stored_);
  const std::uint32_t line_address = address - address % arch::kLineBytes;
  arch::WriteRequest& line = lines_[capture.buffer];
  const bool wrote = line.address != line_address && write(line);
  line.address = line_address;

  const std::uint32_t word = address % arch::kLineBytes / 4;
  const std::uint32_t first = capture.first_component + words_stored_;
  const std::uint32_t left = capture.last_component + 1 - first;
  const std::uint32_t count = std::min<std::uint32_t>(left, arch::kLineWords - word);
  const auto& value = varyings_[capture.varying][corner_];
  for (std::uint32_t i = 0; i < count; ++i) {
    line.data[word + i] = std::bit_cast<std::uint32_t>(value[first + i]);
  }
  line.byte_mask |= ((1ULL << 4 * count) - 1) << 4 * word;

  words_stored_ = count < left ? count : 0;
  if (count == left && ++capture_ == state.capture_count) end_vertex(state);
  return wrote;
}

void CaptureWriter::end_vertex(const State& state) {
  for (std::uint32_t i = 0; i < arch::kCaptureBuffers; ++i) {
    progress_[i].bytes += 4U * state.buffers[i].stride_words;
    ++progress_[i].vertices;
  }
  capture_ = 0;
  corner_ = corner_ == 2 ? 0 : corner_ + 1;
  --corners_left_;
}

bool CaptureWriter::close(const State& state, std::uint32_t step) {
  const std::uint32_t i = step % arch::kCaptureBuffers;
  if (step < arch::kCaptureBuffers) return write(lines_[i]);
  if (state.buffers[i].stride_words == 0) return false;
  arch::WriteRequest line{
      {progress_[i].bytes, progress_[i].vertices}, 0xff, state.buffers[i].progress_address};
  return write(line);
}

std::uint32_t CaptureWriter::end() {
  has_begun_ = false;
  return std::exchange(primitives_, 0);
}

bool CaptureWriter::write(arch::WriteRequest& line) {
  if (line.byte_mask == 0) return false;
  arch::write_line(memory_, line);
  line.byte_mask = 0;
  written_address_ = line.address;
  return true;
}

}  // namespace rastrum::golden
