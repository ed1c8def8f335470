#include "firmware/driver/queries.hpp"

#include "model/arch/error.hpp"

namespace rastrum::driver {

void Queries::update() { bind(/*strict=*/false); }

void Queries::timestamp(const api::Timestamp& timestamp) {
  batch_.timestamp(value_buffer(timestamp.buffer, "a timestamp"));
}

Storage& Queries::value_buffer(std::uint32_t id, std::string_view role) {
  try {
    Storage& buffer = resources_.buffer(id);
    if (buffer.size_bytes() < kQueryValueBytes) {
      throw InputError("buffer {} has fewer than {} bytes", id, kQueryValueBytes);
    }
    return buffer;
  } catch (const InputError& error) {
    throw InputError("{}: {}", role, error.what());
  }
}

void Queries::bind(bool strict) {
  bool all_found = true;
  const auto find = [&](std::uint32_t id, std::string_view role) -> Storage* {
    try {
      return id == 0 ? nullptr : &value_buffer(id, role);
    } catch (const InputError&) {
      if (strict) throw;
      all_found = false;
      return nullptr;
    }
  };
  QueryPackets& packets = batch_.queries();
  for (std::uint32_t query = 0; query < api::kQueries; ++query) {
    packets.set_result(static_cast<api::Query>(query),
                       find(state_.queries[query].buffer, "a query"));
  }
  packets.set_condition(find(state_.render_condition.buffer, "the render condition"),
                        state_.render_condition.inverted);
  // State may name a buffer that does not exist, until a draw needs it.
  if (!all_found) batch_.before_next_draw([this] { bind(/*strict=*/true); });
}

}  // namespace rastrum::driver
