#pragma once

#include <string>

namespace rastrum::sim {

struct TraceOptions {
  std::string input;
  std::string output;
  std::string frames = "0..last";
};

void trace_info(const TraceOptions& options);
void trace_dump(const TraceOptions& options);
void trace_pack(const TraceOptions& options);

}  // namespace rastrum::sim
