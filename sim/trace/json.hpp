#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sim/trace/frame_range.hpp"

// The JSON form of a trace; docs/traces.md describes it.
namespace rastrum::trace {

/// Hands the text to `output` piece by piece.
void dump_json(const std::string& trace_path, FrameRange frames,
               const std::function<void(std::string_view)>& output);

/// Errors name the file, the line and the cause.
void pack_json(const std::string& json_path, const std::string& trace_path);

}  // namespace rastrum::trace
