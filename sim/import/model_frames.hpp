#pragma once

#include "sim/import/import.hpp"
#include "sim/import/model.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::importer {

/// Writes the model's resources, and the frames of an orbit round it.
void write_model(trace::Writer& writer, Model model, const ModelOptions& options);

}  // namespace rastrum::importer
