#include "sim/record/queries.hpp"

#include <algorithm>

namespace rastrum::record {
namespace {

enum class VirglQuery : std::uint8_t {
  kOcclusionCounter,
  kOcclusionPredicate,
  kTimestamp,
  kTimeElapsed = 4,
  kPrimitivesGenerated,
  kPrimitivesEmitted,
  kConservativePredicate = 11,
};

}  // namespace

void Queries::create(std::uint32_t handle, Words words) {
  using enum VirglQuery;
  const auto type = words.bits().take<VirglQuery>(8);
  words.word();  // The result's offset, always 0.
  Query query{.is_predicate = type == kOcclusionPredicate || type == kConservativePredicate,
              .answer_handle = words.word()};
  switch (type) {
    case kOcclusionCounter:
    case kOcclusionPredicate:
    case kConservativePredicate: query.counted = api::Query::Samples; break;
    case kTimeElapsed: query.counted = api::Query::Time; break;
    case kPrimitivesGenerated: query.counted = api::Query::PrimitivesGenerated; break;
    case kPrimitivesEmitted: query.counted = api::Query::PrimitivesWritten; break;
    case kTimestamp: break;
    default: throw InputError("virgl's query type {} is not supported", static_cast<int>(type));
  }
  query.buffer = recording_.create_counters();
  queries_[handle] = query;
}

void Queries::destroy(std::uint32_t handle) {
  const auto node = queries_.extract(handle);
  if (!node) return;
  const Query& query = node.mapped();
  std::ranges::replace(running_, query.buffer, 0U);
  if (condition_.buffer == query.buffer) condition_ = {};
  emit();
  resources_.expect_answer(query.answer_handle, {});
  recording_.destroy_resource(query.buffer);
}

void Queries::destroy_all() {
  while (!queries_.empty()) destroy(queries_.begin()->first);
}

Queries::Query& Queries::at(std::uint32_t handle) {
  const auto found = queries_.find(handle);
  if (found == queries_.end()) throw InputError("Mesa used query {}, which does not exist", handle);
  return found->second;
}

void Queries::begin(std::uint32_t handle) {
  const Query& query = at(handle);
  if (!query.counted) return;
  recording_.zero_counters(query.buffer);
  running_[static_cast<std::size_t>(*query.counted)] = query.buffer;
  emit();
}

void Queries::end(std::uint32_t handle) {
  const Query& query = at(handle);
  std::ranges::replace(running_, query.buffer, 0U);
  emit();
  if (!query.counted) recording_.add(api::Timestamp{.buffer = query.buffer});
  resources_.expect_answer(
      query.answer_handle,
      {.buffer = query.buffer,
       .is_predicate = query.is_predicate,
       .is_time = query.counted.value_or(api::Query::Time) == api::Query::Time});
}

void Queries::set_condition(Words words) {
  const std::uint32_t handle = words.word();
  condition_ = {};
  if (handle != 0) condition_ = {.buffer = at(handle).buffer, .inverted = words.word() != 0};
}

void Queries::emit() {
  for (std::size_t kind = 0; kind < running_.size(); ++kind) {
    recording_.set(api::SetQuery{.query = static_cast<api::Query>(kind), .buffer = running_[kind]});
  }
  recording_.set(condition_);
}

}  // namespace rastrum::record
