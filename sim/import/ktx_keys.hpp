#pragma once

#include "sim/import/texture.hpp"

namespace rastrum::importer {

/// Applies KTXorientation and KTXswizzle from the keys and values of either version of KTX.
void apply_ktx_keys(const InputFile& file, std::uint64_t offset, std::uint64_t size_bytes,
                    bool big_endian, Texture& texture);

}  // namespace rastrum::importer
