// Imports files, and replays the traces.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include "firmware/driver/driver.hpp"
#include "model/golden/gpu.hpp"
#include "sim/import/import.hpp"
#include "sim/trace/reader.hpp"

namespace rastrum::test {

using Bytes = std::vector<std::uint8_t>;

class Importing : public testing::Test {
 protected:
  ~Importing() override { std::remove(trace_path_.c_str()); }

  static std::string temporary(const char* suffix) {
    return fmt::format("{}rastrum-import-{}{}", testing::TempDir(), getpid(), suffix);
  }

  /// The only frame of the file's trace. Keeps the texture's description and its uploads.
  driver::Image show(const std::string& path, std::uint32_t level, arch::Device& device) {
    importer::import_file({path, trace_path_, level});
    trace::Reader reader(trace_path_);
    driver::Driver driver(device);
    uploads_.clear();
    api::Command command = reader.next().value_or(api::Command{});
    texture_ = std::get<api::CreateResource>(command);
    for (; !std::holds_alternative<api::EndFrame>(command);
         command = reader.next().value_or(api::EndFrame{})) {
      const auto* const upload = std::get_if<api::Upload>(&command);
      if (upload != nullptr && upload->resource == texture_.id) uploads_.push_back(upload->data);
      driver.execute(command);
    }
    EXPECT_FALSE(reader.next());
    return driver.frame(std::get<api::EndFrame>(command));
  }

  driver::Image show(const std::string& path, std::uint32_t level = 0) {
    golden::Gpu gpu;
    return show(path, level, gpu);
  }

  /// The message without the file's name, or nothing if the file imports.
  std::string refusal(const std::string& path, std::uint32_t level = 0) const {
    std::remove(trace_path_.c_str());
    try {
      importer::import_file({path, trace_path_, level});
    } catch (const InputError& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with(path + ": ")) << message;
      EXPECT_NE(access(trace_path_.c_str(), F_OK), 0);
      return message.substr(path.size() + 2);
    }
    return {};
  }

  api::CreateResource texture_;
  std::vector<Bytes> uploads_;

 private:
  std::string trace_path_ = temporary(".rtrace");
};

}  // namespace rastrum::test
