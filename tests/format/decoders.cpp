#include "tests/format/decoders.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <deque>

#include "model/arch/contract/config.hpp"
#include "model/arch/contract/format.hpp"
#include "model/golden/format/decompress.hpp"
#include "model/golden/format/unpack.hpp"
#include "sim/rtl/model.hpp"

namespace rastrum::test {
namespace {

namespace hn = golden::hn;
namespace texel = golden::texel;
using arch::Format;
using arch::Number;
using Planes = std::array<std::array<std::uint32_t, 16>, 4>;

template <class To, class From>
To transposed(const From& from) {
  To to;
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (std::size_t j = 0; j < to.size(); ++j) to[j][i] = from[i][j];
  }
  return to;
}

Texels for_each_vector(const Texels& words, const auto& decode) {
  auto planes = transposed<Planes>(words);
  for (std::size_t first = 0; first < words.size(); first += golden::kLanes) {
    texel::Element element;
    for (std::size_t i = 0; i < 4; ++i) {
      element[i] = golden::as_ints(hn::LoadU(golden::UintTag{}, &planes[i][first]));
    }
    element = decode(element, hn::Iota(golden::IntTag{}, first));
    for (std::size_t i = 0; i < 4; ++i) {
      hn::StoreU(golden::as_uints(element[i]), golden::UintTag{}, &planes[i][first]);
    }
  }
  return transposed<Texels>(planes);
}

Texels cut_to_size(Format format, Texels elements) {
  const std::size_t words = (arch::element_bytes(texel::decompressed_format(format)) + 3) / 4;
  for (Words& element : elements) std::fill(element.begin() + words, element.end(), 0);
  return elements;
}

/// A pipeline that never stalls.
class Pipeline {
 public:
  Pipeline(const char* top, const char* in, const char* extra, const char* out, int latency_cycles)
      : model_({top, {"valid_i", "valid_o", "format_i", "number_i", in, extra, out}}, {}),
        in_(model_.pin(in)),
        extra_(model_.pin(extra)),
        out_(model_.pin(out)),
        valid_(latency_cycles - 1, false) {
    valid_in_.as() = 0;
    model_.reset();
  }

  template <class Result>
  std::vector<Result> run(std::span<const Job> jobs, const auto& set_extra) {
    std::vector<Result> results;
    for (std::size_t next = 0; results.size() < jobs.size();) {
      const bool valid = next < jobs.size() && random_() % 4 != 0;
      const Job& job = jobs[valid ? next++ : random_() % jobs.size()];
      valid_in_.as() = valid;
      format_.as<Format>() = valid ? job.encoding.format : static_cast<Format>(random_() % 32);
      number_.as<Number>() = job.encoding.number;
      in_.as<Texels>() = job.words;
      set_extra(extra_, job);
      model_.settle();
      model_.clock(next);
      valid_.push_back(valid);
      EXPECT_EQ(valid_out_.as() != 0, valid_.front()) << "the latency is not the contract's";
      if (valid_.front()) results.push_back(out_.as<Result>());
      valid_.pop_front();
    }
    return results;
  }

 private:
  sim::RtlModel model_;
  sim::Pin in_, extra_, out_;
  sim::Pin valid_in_ = model_.pin("valid_i");
  sim::Pin valid_out_ = model_.pin("valid_o");
  sim::Pin format_ = model_.pin("format_i");
  sim::Pin number_ = model_.pin("number_i");
  std::deque<bool> valid_;
  std::mt19937 random_{1};
};

}  // namespace

Texels golden_decompress(const Job& job) {
  const Encoding& how = job.encoding;
  return cut_to_size(how.format,
                     for_each_vector(job.words, [&](const texel::Element& block, golden::Ints at) {
                       return texel::decompress(how.format, how.number, block, at);
                     }));
}

Texels golden_unpack(const Job& job) {
  return for_each_vector(job.words, [&](const texel::Element& element, golden::Ints) {
    return texel::unpack(job.encoding.format, job.encoding.number, job.encoding.srgb, element);
  });
}

std::vector<Texels> rtl_decompress(std::span<const Job> jobs) {
  static Pipeline pipeline("texel_decompress", "blocks_i", "in_block_i", "elements_o",
                           arch::kTexelDecompressCycles);
  auto results = pipeline.run<Texels>(jobs, [](sim::Pin in_block, const Job&) {
    in_block.as<std::uint64_t>() = 0xfedcba9876543210;
  });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    results[i] = cut_to_size(jobs[i].encoding.format, results[i]);
  }
  return results;
}

std::vector<Texels> rtl_unpack(std::span<const Job> jobs) {
  static Pipeline pipeline("texel_unpack", "elements_i", "srgb_i", "channels_o",
                           arch::kTexelUnpackCycles);
  const auto planes = pipeline.run<Planes>(
      jobs, [](sim::Pin srgb, const Job& job) { srgb.as() = job.encoding.srgb; });
  std::vector<Texels> results(planes.size());
  std::ranges::transform(planes, results.begin(), transposed<Texels, Planes>);
  return results;
}

std::array<float, 4> as_color(Encoding encoding, const Words& channels) {
  auto color = std::bit_cast<std::array<float, 4>>(channels);
  if (texel::effective_number(encoding.format, encoding.number) != Number::kUnorm) return color;
  for (std::size_t i = 0; i < 4; ++i) {
    const int bits =
        texel::channels_of(encoding.format, encoding.number, encoding.srgb)[i].precision;
    color[i] = static_cast<float>(channels[i]) /
               static_cast<float>(((1 << bits) - 1) << (texel::kChannelBits - bits));
  }
  return color;
}

Words random_block(Format format, std::mt19937_64& random) {
  auto bytes = std::bit_cast<std::array<std::uint8_t, 16>>(std::array{random(), random()});
  if (random() % 4 == 0) {
    constexpr std::array<std::uint8_t, 8> kExtremes{0, 0, 0xff, 0xff, 0x7f, 0x80, 0x81, 0x7c};
    for (std::uint8_t& byte : bytes) {
      if (const std::size_t choice = random() % 12; choice < 8) byte = kExtremes[choice];
    }
  }
  if (format == Format::kBc7) bytes[0] = (bytes[0] | 1) << random() % 9;
  return std::bit_cast<Words>(bytes);
}

std::vector<Encoding> compressed_encodings() {
  std::vector<Encoding> encodings{{Format::kBc6h, Number::kFloat},
                                  {Format::kBc6h, Number::kUnsignedFloat}};
  for (auto i = static_cast<std::size_t>(Format::kBc1Rgb); i < arch::kNames<Format>.size(); ++i) {
    const auto format = static_cast<Format>(i);
    if (format != Format::kBc6h) encodings.push_back({format});
    if (texel::decompressed_format(format) == Format::kR16g16) {
      encodings.push_back({format, Number::kSnorm});
    }
  }
  return encodings;
}

}  // namespace rastrum::test
