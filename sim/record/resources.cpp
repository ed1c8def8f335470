#include "sim/record/resources.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "firmware/api/format.hpp"
#include "sim/record/formats.hpp"

namespace rastrum::record {
namespace {

constexpr std::uint32_t kBindDisplayTarget = 1U << 7;

api::Box box_of(const vtest::Transfer& transfer) {
  return {transfer.x, transfer.y, transfer.z, transfer.width, transfer.height, transfer.depth};
}

api::CreateResource describe(const vtest::CreateResource& request) {
  if (request.target > static_cast<std::uint32_t>(api::Target::MAX)) {
    throw InputError("arrays of cubes are not supported");
  }
  const auto target = static_cast<api::Target>(request.target);
  if (target == api::Target::Buffer) return {.target = target, .width = request.width};
  return {.target = target,
          .format = texture_format(request.format),
          .width = request.width,
          .height = request.height,
          .depth = request.depth,
          .layers = request.layers,
          .levels = request.last_level + 1,
          .samples = std::max(request.samples, 1U)};
}

}  // namespace

void Resources::Unmap::operator()(std::uint8_t* start) const { ::munmap(start, size_bytes); }

Descriptor Resources::create(const vtest::CreateResource& request) {
  destroy(request.handle);
  Resource& resource = resources_[request.handle];
  resource.request = request;
  if (request.size_bytes == 0) return Descriptor(-1);
  constexpr std::string_view kAction = "share a resource's memory with the program";
  Descriptor memory(checked(::memfd_create("rastrum-resource", MFD_CLOEXEC), kAction));
  checked(::ftruncate(memory.get(), request.size_bytes), kAction);
  void* start =
      ::mmap(nullptr, request.size_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  checked(start == MAP_FAILED ? -1 : 0, kAction);
  resource.shared = {static_cast<std::uint8_t*>(start), Unmap{request.size_bytes}};
  return memory;
}

void Resources::destroy(std::uint32_t handle) {
  const auto node = resources_.extract(handle);
  if (node && node.mapped().created.id != 0) recording_.destroy_resource(node.mapped().created.id);
}

void Resources::destroy_all() {
  while (!resources_.empty()) destroy(resources_.begin()->first);
}

std::uint32_t Resources::use(std::uint32_t handle) {
  const auto found = resources_.find(handle);
  if (found == resources_.end()) return 0;
  api::CreateResource& created = found->second.created;
  if (created.id == 0) {
    created = describe(found->second.request);
    created.id = recording_.new_resource_id();
    recording_.add(created);
  }
  return created.id;
}

bool Resources::is_buffer(std::uint32_t handle) const {
  return resources_.at(handle).created.target == api::Target::Buffer;
}

bool Resources::is_window(std::uint32_t handle) const {
  const auto found = resources_.find(handle);
  return found != resources_.end() && (found->second.request.bind & kBindDisplayTarget) != 0;
}

api::Format Resources::view_format(std::uint32_t handle, std::uint32_t virgl_format) const {
  const auto found = resources_.find(handle);
  const bool own = found == resources_.end() || found->second.request.format == virgl_format;
  return own ? api::Format::Default : texture_format(virgl_format);
}

const Resources::Resource& Resources::transferred(const vtest::Transfer& transfer) {
  if (use(transfer.handle) == 0)
    throw InputError("Mesa transferred a resource that does not exist");
  const Resource& resource = resources_.at(transfer.handle);
  api::check_box(resource.created, transfer.level, box_of(transfer));
  return resource;
}

template <class Copy>
void Resources::for_each_row(const vtest::Transfer& transfer, Copy copy) {
  const Resource& resource = resources_.at(transfer.handle);
  const api::Format format = resource.created.format;
  // The shared memory holds each level whole, and the offset is that of the box's corner.
  const api::Box level = api::level_box(resource.created, transfer.level);
  const std::uint64_t stride = api::row_bytes(format, level.width);
  const std::uint64_t layer_rows = api::block_rows(format, level.height);
  const std::uint64_t row_bytes = api::row_bytes(format, transfer.width);
  const std::uint32_t rows = api::block_rows(format, transfer.height);
  std::uint64_t packed = 0;
  for (std::int32_t layer = 0; layer < transfer.depth && row_bytes != 0; ++layer) {
    for (std::uint32_t row = 0; row < rows; ++row, packed += row_bytes) {
      const std::uint64_t offset = transfer.offset_bytes + (layer * layer_rows + row) * stride;
      if (offset + row_bytes > resource.request.size_bytes) {
        throw InputError("Mesa transferred past the end of resource {}", resource.created.id);
      }
      copy(resource.shared.get() + offset, packed, row_bytes);
    }
  }
}

// Mesa starts a front buffer with what is on the screen, and then expects swaps to show in it. Of
// the screen, only what the program swapped belongs in a trace. Windows are told apart by size.
void Resources::start_front_buffer(const vtest::Transfer& whole) {
  Resource& front = resources_.at(whole.handle);
  front.is_front = true;
  Resource* back = nullptr;
  for (auto& [other_handle, other] : resources_) {
    const auto shape = [](const Resource& resource) {
      return std::tuple(resource.request.width, resource.request.height, resource.request.format);
    };
    if (!is_window(other_handle) || other.is_front || shape(other) != shape(front)) continue;
    if (back != nullptr) {
      throw InputError("the front buffer of one of several equal windows is not supported");
    }
    back = &other;
  }
  if (back == nullptr) return;
  back->front = whole.handle;
  if (back->on_screen.empty()) return;
  recording_.add(api::Upload{
      .resource = transferred(whole).created.id, .box = box_of(whole), .data = back->on_screen});
  give(whole, back->on_screen);
}

// The bytes are copied now. Mesa asks whether a resource is busy before it writes them again, and
// messages are answered in order, so they cannot have changed yet.
void Resources::put(const vtest::Transfer& transfer) {
  if (is_window(transfer.handle) && resources_.at(transfer.handle).created.id == 0) {
    return start_front_buffer(transfer);
  }
  const api::CreateResource& resource = transferred(transfer).created;
  api::Upload upload{.resource = resource.id, .level = transfer.level, .box = box_of(transfer)};
  upload.data.reserve(api::packed_bytes(resource.format, upload.box));
  for_each_row(transfer, [&](const std::uint8_t* row, std::size_t /*packed*/, std::size_t size) {
    upload.data.insert(upload.data.end(), row, row + size);
  });
  if (!upload.data.empty()) recording_.add(std::move(upload));
}

void Resources::give(const vtest::Transfer& transfer, const std::vector<std::uint8_t>& bytes) {
  for_each_row(transfer, [&](std::uint8_t* row, std::size_t packed, std::size_t size) {
    std::copy_n(&bytes[packed], size, row);
  });
}

void Resources::get(const vtest::Transfer& transfer) {
  const std::uint32_t id = transferred(transfer).created.id;
  give(transfer, recording_.read_back(id, transfer.level, box_of(transfer)));
}

void Resources::expect_answer(std::uint32_t handle, Answer answer) {
  if (const auto found = resources_.find(handle); found != resources_.end())
    found->second.answer = answer;
}

void Resources::wait(std::uint32_t handle) {
  const auto found = resources_.find(handle);
  if (found == resources_.end() || found->second.answer.buffer == 0) return;
  const Answer answer = std::exchange(found->second.answer, {});
  struct {
    std::uint32_t done = 1;
    std::uint32_t size_bytes = kCountersBox.width;
    std::uint64_t value = 0;
  } result;
  if (found->second.request.size_bytes < sizeof(result))
    throw InputError("Mesa left no room for a query's result");
  // Time differs between levels and configs, so the trace holds no hash of it.
  const std::vector<std::uint8_t> bytes =
      answer.is_time ? recording_.peek(answer.buffer, 0, kCountersBox)
                     : recording_.read_back(answer.buffer, 0, kCountersBox);
  std::memcpy(&result.value, bytes.data(), bytes.size());
  if (answer.is_predicate) result.value = result.value != 0 ? 1 : 0;
  std::memcpy(found->second.shared.get(), &result, sizeof(result));
}

void Resources::present(const vtest::Transfer& transfer) {
  const std::uint32_t id = transferred(transfer).created.id;
  const api::Box box = box_of(transfer);
  Resource& shown = resources_.at(transfer.handle);
  std::vector<std::uint8_t> bytes = recording_.peek(id, transfer.level, box);
  give(transfer, bytes);
  if (const std::uint32_t front = use(shown.front)) {
    recording_.add(api::Copy{.source = id,
                             .source_box = box,
                             .destination = front,
                             .destination_x = box.x,
                             .destination_y = box.y});
    // Mesa reads its own copy of a resource that it has not drawn to.
    vtest::Transfer to_front = transfer;
    to_front.handle = shown.front;
    give(to_front, bytes);
  }
  if (box == api::level_box(shown.created, 0)) shown.on_screen = std::move(bytes);
  recording_.end_frame({.resource = id});
}

}  // namespace rastrum::record
