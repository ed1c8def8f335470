#include "model/golden/shader/interpreter.hpp"

#include "model/golden/shader/warp_alu.hpp"

namespace rastrum::golden {
namespace {

using arch::Opcode;

void send(const Operation& fetch, const Program& program, Warp& warp,
          Fifo<arch::SampleQuad>& samples, Fifo<FetchTag>& tags) {
  using Reader = SourceReader<Uint4Tag>;
  const auto reader = [&](int i) { return Reader(fetch.sources[i], warp, program.constants); };
  const std::array<Reader, 4> coordinate{reader(0), reader(1), reader(2), reader(3)};
  const arch::Instruction instruction = fetch.instruction;
  const std::array offset{arch::offset_of(instruction, 0), arch::offset_of(instruction, 1),
                          arch::offset_of(instruction, 2)};
  const ThreadMask awake = warp.awake;
  const unsigned quads = warp.quads;
  const std::span<arch::SampleQuad> new_samples = samples.extend(quads);
  const std::span<FetchTag> new_tags = tags.extend(quads);
  unsigned count = 0;
  for (std::uint8_t quad = 0; quad < quads; ++quad) {
    const std::uint8_t lanes = lanes_of(awake, quad);
    if (lanes == 0) continue;
    arch::SampleQuad& sample = new_samples[count];
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; ++i) {
      hn::StoreU(coordinate[i](4 * quad), Float4Tag{}, sample.coordinate[i].data());
    }
    sample.token = arch::Token::kData;
    sample.lanes = lanes;
    sample.sampler = arch::sampler_of(instruction);
    sample.operation = arch::operation_of(instruction);
    sample.offset = offset;
    new_tags[count++] = {&warp, quad, lanes, instruction.destination,
                         static_cast<std::uint8_t>(arch::write_mask_of(instruction))};
  }
  new_tags[count - 1].last = true;
  samples.retract(quads - count);
  tags.retract(quads - count);
}

}  // namespace

Interpreter::Stretch Interpreter::run(const Program& program, Warp& warp, bool oldest,
                                      Fifo<arch::SampleQuad>& samples, Fifo<FetchTag>& tags) {
  const WarpAlu alu(warp, program.constants);
  const std::span<const Operation> operations = program.operations;
  const bool may_end = oldest && warp.fetches == 0;
  const unsigned limit = runaway_ ? 0 : arch::kInstructionLimit;
  unsigned address = warp.address;
  unsigned executed = warp.executed;
  unsigned cycles = 0;
  // `taken` is 1 if the instruction that stops the stretch is done, and 0 if it must be tried
  // again.
  const auto leave = [&](Stop stop, unsigned taken) {
    counters_.instructions += executed + taken - warp.executed;
    warp.executed = executed + taken;
    warp.address = address + taken;
    return Stretch{stop, cycles};
  };

  for (; address < operations.size() && executed < limit; ++executed) {
    const Operation& operation = operations[address];
    const arch::Instruction& instruction = operation.instruction;
    unsigned next = address + 1;
    switch (instruction.opcode) {
      case Opcode::kEnd: return may_end ? leave(Stop::kEnd, 1) : leave(Stop::kYield, 0);
      case Opcode::kWait:
        if (warp.fetches > 0) return leave(Stop::kYield, 1);
        break;
      case Opcode::kSample:
        if (warp.awake == 0) break;
        if (warp.fetches == arch::kMaxClauseFetches) return leave(Stop::kYield, 0);
        send(operation, program, warp, samples, tags);
        ++warp.fetches;
        return leave(Stop::kFetch, 1);
      case Opcode::kDiscard: warp.lanes &= ~(warp.awake & alu.where(operation.sources[0])); break;
      case Opcode::kBranch: {
        const ThreadMask sleepers = warp.awake & alu.where(operation.sources[0]);
        alu.set_wake_address(sleepers, arch::target_of(instruction));
        warp.awake &= ~sleepers;
        if (warp.awake == 0) next = arch::skip_of(instruction);
        break;
      }
      case Opcode::kJoin: {
        const Source elsewhere{
            .register_index = kWakeRegister, .register_mask = ~0U, .flip = address};
        warp.awake |= warp.present() & ~alu.where(elsewhere);
        if (warp.awake == 0) next = arch::skip_of(instruction);
        break;
      }
      case Opcode::kRepeat: next = arch::target_of(instruction); break;
      default: alu.compute(operation);
    }
    cycles += operation.issue_cycles;
    address = next;
  }

  if (!runaway_) ++counters_.runaway_warps;
  runaway_ = warp.stopped = true;
  return leave(may_end ? Stop::kEnd : Stop::kYield, 0);
}

}  // namespace rastrum::golden
