#pragma once

#include <string>

#include "sim/import/import.hpp"
#include "sim/record/record.hpp"

namespace rastrum::sim {

struct TraceOptions {
  std::string input;
  std::string output;
  std::string frames = "0..last";
};

void trace_list();
void trace_info(const TraceOptions& options);
void trace_dump(const TraceOptions& options);
void trace_pack(const TraceOptions& options);
void trace_cut(const TraceOptions& options);

void import_trace(const importer::Options& options);

/// Gives the exit status.
int record_program(const record::Options& options);

}  // namespace rastrum::sim
