#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "sim/record/recording.hpp"
#include "sim/record/resources.hpp"
#include "sim/record/words.hpp"

namespace rastrum::record {

/// One context's query objects. Each keeps its result in a buffer of the trace.
class Queries {
 public:
  Queries(Recording& recording, Resources& resources)
      : recording_(recording), resources_(resources) {}

  void create(std::uint32_t handle, Words words);
  void destroy(std::uint32_t handle);
  void destroy_all();
  void begin(std::uint32_t handle);
  void end(std::uint32_t handle);
  void set_condition(Words words);
  /// Makes this context's running queries and its condition the trace's.
  void emit();

 private:
  struct Query {
    std::optional<api::Query> counted;  ///< A timestamp counts nothing.
    bool is_predicate = false;
    std::uint32_t answer_handle = 0;  ///< The resource in which Mesa looks for the result.
    std::uint32_t buffer = 0;
  };

  Query& at(std::uint32_t handle);

  Recording& recording_;
  Resources& resources_;
  std::map<std::uint32_t, Query> queries_;
  std::array<std::uint32_t, api::kQueries> running_{};  ///< Buffers.
  api::SetRenderCondition condition_;
};

}  // namespace rastrum::record
