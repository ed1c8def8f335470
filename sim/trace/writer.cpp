#include "sim/trace/writer.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <memory>

#include "model/arch/error.hpp"
#include "sim/trace/entry.hpp"

namespace rastrum::trace {
namespace {

template <class T>
std::span<const std::uint8_t> bytes_of(const T& value) {
  return {reinterpret_cast<const std::uint8_t*>(&value), sizeof(T)};
}

}  // namespace

Writer::Writer(std::string path) : file_(std::move(path)) { file_.write(bytes_of(Header{})); }

std::uint64_t Writer::earlier_copy(const api::Upload& upload) {
  if (upload.data.size() > kMaxEntryBytes / 2) {
    throw InputError("an upload of {} bytes is over the limit of {}", upload.data.size(),
                     kMaxEntryBytes / 2);
  }
  if (!window_.takes(upload.data.size())) return 0;
  const XXH128_hash_t hash = XXH3_128bits(upload.data.data(), upload.data.size());
  const Digest digest{hash.low64, hash.high64};
  const auto [known, is_new] = upload_numbers_.try_emplace(digest);
  if (!is_new) return known->second;
  known->second = window_.add(upload.data.size(), digest,
                              [&](const Digest& old) { upload_numbers_.erase(old); });
  return 0;
}

void Writer::write(const api::Command& command) {
  const auto* upload = std::get_if<api::Upload>(&command);
  const std::uint64_t repeats = upload != nullptr ? earlier_copy(*upload) : 0;
  const std::span<const std::uint8_t> entry =
      repeats == 0
          ? encode(builder_, command)
          : encode(builder_,
                   api::Upload{
                       .resource = upload->resource, .level = upload->level, .box = upload->box},
                   repeats);

  const std::uint64_t size_bytes = entry.size();
  const std::span<const std::uint8_t> prefix = bytes_of(size_bytes);
  pending_.insert(pending_.end(), prefix.begin(), prefix.end());
  pending_.insert(pending_.end(), entry.begin(), entry.end());
  pending_.resize(padded(pending_.size()));

  const bool ends_frame = std::holds_alternative<api::EndFrame>(command);
  all_.add(entry, ends_frame);
  if (ends_frame) {
    finished_ = all_;
    finished_pending_bytes_ = pending_.size();
  }
  // No chunk holds both finished frames and an unfinished one, so finish() can cut the file.
  if (pending_.size() >= kChunkBytes) write_finished_frames();
  if (pending_.size() >= kChunkBytes) write_chunk(pending_.size());
}

void Writer::write_finished_frames() {
  if (finished_pending_bytes_ == 0) return;
  write_chunk(std::exchange(finished_pending_bytes_, 0));
  finished_file_bytes_ = file_.size();
}

void Writer::write_chunk(std::size_t size_bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t bound = ZSTD_compressBound(size_bytes);
  const auto frame = std::make_unique_for_overwrite<std::uint8_t[]>(bound);
  const std::uint64_t frame_bytes =
      ZSTD_compress2(context.get(), frame.get(), bound, pending_.data(), size_bytes);
  if (ZSTD_isError(frame_bytes) != 0) {
    throw InputError("cannot compress the trace: {}", ZSTD_getErrorName(frame_bytes));
  }
  file_.write(bytes_of(frame_bytes));
  file_.write(std::span(frame.get(), frame_bytes));
  pending_.erase(pending_.begin(), pending_.begin() + size_bytes);
}

void Writer::finish() {
  write_finished_frames();
  file_.truncate(finished_file_bytes_);
  file_.write(bytes_of(Trailer{.summary = finished_, .checksum = finished_.checksum()}));
  file_.commit();
}

}  // namespace rastrum::trace
