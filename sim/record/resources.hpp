#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "sim/record/descriptor.hpp"
#include "sim/record/recording.hpp"
#include "sim/record/vtest.hpp"

namespace rastrum::record {

/// The resources of one connection, by Mesa's handles, and the memory that each shares with Mesa.
/// A resource enters the trace when it is first used, which leaves out fences.
class Resources {
 public:
  explicit Resources(Recording& recording) : recording_(recording) {}

  /// Gives the shared memory, if the resource has any.
  Descriptor create(const vtest::CreateResource& request);
  void destroy(std::uint32_t handle);
  void destroy_all();

  /// The id in the trace. 0 for handle 0, and for a destroyed resource that is still bound.
  std::uint32_t use(std::uint32_t handle);
  bool is_buffer(std::uint32_t handle) const;
  bool is_window(std::uint32_t handle) const;
  /// Format::Default if it is the resource's own.
  api::Format view_format(std::uint32_t handle, std::uint32_t virgl_format) const;

  void put(const vtest::Transfer& transfer);
  void get(const vtest::Transfer& transfer);
  void present(const vtest::Transfer& transfer);

  /// A query's result, which Mesa will look for in a resource's shared memory.
  struct Answer {
    std::uint32_t buffer = 0;
    bool is_predicate = false;
    bool is_time = false;
  };
  void expect_answer(std::uint32_t handle, Answer answer);
  /// Mesa waits for the resource. An answer is read only now, so that it splits no frame
  /// needlessly.
  void wait(std::uint32_t handle);

 private:
  struct Unmap {
    std::size_t size_bytes;
    void operator()(std::uint8_t* start) const;
  };

  struct Resource {
    vtest::CreateResource request;
    std::unique_ptr<std::uint8_t, Unmap> shared;
    api::CreateResource created;  ///< Its id is 0 until it is used.
    Answer answer;
    bool is_front = false;
    std::uint32_t front = 0;  ///< Of a back buffer: the handle that its swaps are copied to.
    std::vector<std::uint8_t> on_screen;  ///< Of a back buffer: what it last presented whole.
  };

  void start_front_buffer(const vtest::Transfer& whole);
  const Resource& transferred(const vtest::Transfer& transfer);
  /// Calls `copy(shared row, offset in the packed box, bytes)` for each row of blocks.
  template <class Copy>
  void for_each_row(const vtest::Transfer& transfer, Copy copy);
  void give(const vtest::Transfer& transfer, const std::vector<std::uint8_t>& bytes);

  Recording& recording_;
  std::unordered_map<std::uint32_t, Resource> resources_;
};

}  // namespace rastrum::record
