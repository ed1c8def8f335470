#include "firmware/driver/driver.hpp"

#include "firmware/driver/blit.hpp"
#include "firmware/driver/clear.hpp"
#include "firmware/driver/drawer.hpp"
#include "firmware/driver/picture.hpp"
#include "firmware/driver/queries.hpp"
#include "firmware/driver/transfers.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {

class Driver::Implementation {
 public:
  Implementation(arch::Device& device, const arch::Config& config)
      : config_(config), batch_(device, heap_, config) {}

  void execute(const api::Command& command) {
    if (batch_.is_full()) batch_.submit();
    std::visit(
        [&](const auto& one) {
          if constexpr (requires { run(one); }) {
            run(one);
          } else {
            state_.apply(command);
          }
        },
        command);
  }

  std::vector<std::uint8_t> read(std::uint32_t resource, std::uint32_t level, const api::Box& box) {
    return transfers_.read(resources_.at(resource), level, box);
  }

  /// Gives the picture only if it is `wanted`, but the GPU does the same work either way.
  Image end_frame(const api::EndFrame& end, bool wanted) {
    batch_.set_origin({"picture"});
    const Picture picture(
        resources_.texture(end.resource).layers(end.level, end.layer, 1, api::Format::Default),
        heap_, painter_);
    counts_ = {};
    batch_.submit_frame();
    return wanted ? picture.image(end) : Image{};
  }

 private:
  /// The frame's commands so far.
  struct Counts {
    arch::DrawOrigin draws{"draw"};
    arch::DrawOrigin clears{"clear"};
    arch::DrawOrigin blits{"blit"};
    arch::DrawOrigin copies{"copy"};
    arch::DrawOrigin uploads{"upload"};
  };

  /// Does `work` as the next command of its kind, by which its draws and its errors are named.
  void numbered(arch::DrawOrigin& next, auto work) {
    const arch::DrawOrigin origin = next;
    ++next.number;
    batch_.set_origin(origin);
    try {
      work();
    } catch (const InputError& error) {
      throw InputError("{} {}: {}", origin.kind, origin.number, error.what());
    }
  }

  void run(const api::CreateResource& command) { resources_.create(command); }
  void run(const api::DestroyResource& command) {
    resources_.destroy(command.id);
    queries_.update();
  }
  void run(const api::CreateShader& command) { programs_.create(command); }
  void run(const api::DestroyShader& command) { programs_.destroy(command.id); }
  void run(const api::EndFrame& command) { end_frame(command, false); }
  void run(const api::Timestamp& command) { queries_.timestamp(command); }
  void run(const api::SetQuery& command) {
    state_.apply(command);
    queries_.update();
  }
  void run(const api::SetRenderCondition& command) {
    state_.apply(command);
    queries_.update();
  }

  void run(const api::Upload& command) {
    numbered(counts_.uploads, [&] { transfers_.upload(resources_.at(command.resource), command); });
    queries_.update();
  }
  void run(const api::Draw& command) {
    numbered(counts_.draws, [&] { drawer_.draw(command); });
  }
  void run(const api::Clear& command) {
    numbered(counts_.clears,
             [&] { clear(command, bound_targets(state_, resources_), painter_, batch_); });
  }
  void run(const api::Blit& command) {
    numbered(counts_.blits, [&] { blit(command, resources_, painter_); });
  }
  void run(const api::Copy& command) {
    numbered(counts_.copies, [&] { copy(command, resources_, painter_); });
  }

  void run(const api::ReadBack& command) {
    const std::uint64_t hash = api::hash_bytes(read(command.resource, command.level, command.box));
    if (hash != command.hash) {
      throw CheckError("a read-back of resource {} has the hash {:016x}, but {:016x} was recorded",
                       command.resource, hash, command.hash);
    }
  }

  arch::Config config_;
  api::State state_;
  Counts counts_;
  Heap heap_;
  Batch batch_;
  Resources resources_{heap_, batch_};
  Queries queries_{state_, resources_, batch_};
  Programs programs_{heap_};
  Painter painter_{heap_, batch_, config_.texture.layout};
  Transfers transfers_{heap_, batch_, painter_};
  Textures textures_{state_, resources_, heap_, batch_, painter_, config_.texture.layout};
  Drawer drawer_{state_, config_, resources_, programs_, batch_, textures_};
};

Driver::Driver(arch::Device& device, const arch::Config& config)
    : implementation_(std::make_unique<Implementation>(device, config)) {}

Driver::~Driver() = default;

void Driver::execute(const api::Command& command) { implementation_->execute(command); }

std::vector<std::uint8_t> Driver::read(std::uint32_t resource, std::uint32_t level,
                                       const api::Box& box) {
  return implementation_->read(resource, level, box);
}

Image Driver::frame(const api::EndFrame& end) { return implementation_->end_frame(end, true); }

}  // namespace rastrum::driver
