// Runs one warp at a time, up to the end of a clause. It counts out the cycles of each instruction,
// issues beats to the datapath and fetches to the sender, and knows which threads are awake.
module warp_sequencer
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  draw_valid_i,
    output logic                  draw_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // Banks and constants are the stores' business.
    input  shader_draw_t          draw_i,
    input  instruction_t          instruction_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                  loaded_valid_i,
    output logic                  loaded_ready_o,
    input  warp_t                 loaded_i,
    output logic                  instruction_read_o,
    output logic           [15:0] address_o,
    output logic                  starts_o,
    output logic                  beat_valid_o,
    output beat_t                 beat_o,
    output row_read_t             row_address_o,
    input  threads_t              condition_i,
    input  logic                  sender_busy_i,
    output logic                  fetch_valid_o,
    output fetch_t                fetch_o,
    output threads_t              awake_o,
    input  logic                  fetch_arrived_i,
    output logic                  finished_valid_o,
    output finished_warp_t        finished_o,
    output counter_t              warps_count_o,
    output counter_t              quads_count_o,
    output counter_t              instructions_count_o,
    output counter_t              runaway_warps_count_o,
    output counter_t              sound_draws_count_o
);
  /*verilator inline_module*/
  logic running_q, runaway_q, park_q;
  logic [4:0] step_q, quads_q;
  logic [2:0] fetches_q;
  logic [$clog2(InstructionLimit):0] executed_q;
  slot_t slot_q, oldest;
  threads_t lanes_q;
  parked_warp_t parked_q;
  /* verilator lint_off UNUSEDSIGNAL */  // Its fetches have arrived.
  parked_warp_t resumed;
  /* verilator lint_on UNUSEDSIGNAL */
  opcode_e opcode;
  logic admits, passes, resumes, stops, sends, leaves, ends;

  function automatic threads_t present(logic [4:0] quads);
    return ~(~threads_t'(0) << {quads, 2'b0});
  endfunction

  function automatic logic [4:0] issue_cycles();
    if (is_transcendental(opcode)) return 5'(TranscendentalCycles);
    if (tests_condition(opcode)) return 5'(ConditionCycles);
    if (opcode == OpcodeLoadLocal) return 5'(LoadLocalCycles);
    return opcode == OpcodeLoadConstant ? 5'(LoadConstantCycles) : 5'(AluCycles);
  endfunction

  warp_rotation u_rotation (
      .clk_i,
      .rst_ni,
      .idle_i(!running_q),
      .draw_valid_i,
      .live_warp_limit_i(draw_i.live_warp_limit),
      .local_words_i(draw_i.local_words),
      .loaded_valid_i,
      .loaded_has_quads_i(loaded_i.quads != 0),
      .sender_busy_i,
      .fetch_arrived_i,
      .ended_i(ends),
      .park_i(park_q),
      .parked_i(parked_q),
      .admits_o(admits),
      .passes_o(passes),
      .resumes_o(resumes),
      .resumed_o(resumed),
      .oldest_o(oldest)
  );

  assign loaded_ready_o = admits || passes;
  assign draw_ready_o = passes && loaded_i.token != TokenData;
  assign opcode = instruction_i.opcode;
  assign runaway_warps_count_o = counter_t'(runaway_q);

  // An instruction's last cycle reads the next. Its first decides whether it starts at all.
  always_comb begin
    {stops, sends, leaves, ends, starts_o} = '0;
    if (running_q && !instruction_read_o && step_q == 0) begin
      stops = runaway_q || address_o >= 16'(draw_i.instruction_count)
          || int'(executed_q) == InstructionLimit;
      sends = opcode == OpcodeSample && awake_o != 0;
      leaves = stops || opcode == OpcodeEnd || opcode == OpcodeWait && fetches_q != 0
          || sends && int'(fetches_q) == MaxClauseFetches;
      ends = (stops || opcode == OpcodeEnd) && fetches_q == 0 && slot_q == oldest;
      // The sender may still have to read a register that this instruction writes.
      starts_o = !leaves && !(sender_busy_i && (sends || fetches_q != 0));
    end
  end

  always_ff @(posedge clk_i) begin
    {beat_valid_o, fetch_valid_o, finished_valid_o, park_q, instruction_read_o} <= '0;

    if (starts_o || step_q != 0) begin
      automatic logic [5:0] quad = opcode == OpcodeLoadConstant ? 6'(step_q) : {step_q[3:0], 2'b0};
      automatic logic [Lanes-1:0] awake = awake_o[{quad[3:2], 4'b0}+:Lanes];
      automatic logic [2:0] enables;
      automatic register_t [2:0] registers;
      for (int i = 0; i < 3; i++) begin
        enables[i]   = instruction_i.source[i].kind == OperandKindRegister;
        registers[i] = {1'b0, instruction_i.source[i].index[6:0]};
      end
      if (opcode == OpcodeJoin) {enables[0], registers[0]} = {1'b1, WakeRegister};
      if (opcode == OpcodeLoadConstant) awake &= Lanes'(4'hf) << {quad[1:0], 2'b0};
      beat_valid_o <= quad < 6'(quads_q)
          && (opcode <= OpcodeStoreLocal || tests_condition(opcode));
      beat_o <= '{
          opcode,
          instruction_i.saturate && opcode != OpcodeBranch,
          opcode == OpcodeBranch ? WakeRegister : {1'b0, instruction_i.destination},
          slot_q,
          quad[3:0],
          awake
      };
      row_address_o <= '{slot_q, quad[3:2], enables, registers};
      step_q <= instruction_read_o ? '0 : step_q + 1'b1;

      if (step_q + 5'd2 == issue_cycles()) begin
        automatic threads_t threads = awake_o;
        if (opcode == OpcodeDiscard) lanes_q <= lanes_q & ~(awake_o & condition_i);
        if (opcode == OpcodeBranch) threads &= ~condition_i;
        if (opcode == OpcodeJoin) threads |= ~condition_i & present(quads_q);
        awake_o <= threads;
        if (opcode == OpcodeRepeat) address_o <= instruction_i.literal[15:0];
        else if (threads == 0 && (opcode == OpcodeBranch || opcode == OpcodeJoin))
          address_o <= instruction_i.literal[31:16];
        else address_o <= address_o + 1'b1;
        executed_q <= executed_q + 1'b1;
        instructions_count_o <= instructions_count_o + 1'b1;
        instruction_read_o <= 1'b1;
      end
    end

    if (starts_o && sends) begin
      fetch_valid_o <= 1'b1;
      fetch_o <= '{
          token: TokenData,
          literal: instruction_i.literal[$bits(fetch_literal_t)-1:0],
          destination: instruction_i.destination,
          slot: slot_q,
          registers: {
            instruction_i.source[3].index[6:0],
            instruction_i.source[2].index[6:0],
            instruction_i.source[1].index[6:0],
            instruction_i.source[0].index[6:0]
          }
      };
      fetches_q <= fetches_q + 1'b1;
    end

    if (leaves) begin
      // Any other instruction is tried again when the warp resumes.
      automatic logic done = !stops && (ends || opcode == OpcodeWait);
      if (done) instructions_count_o <= instructions_count_o + 1'b1;
      if (stops) runaway_q <= 1'b1;
      running_q <= 1'b0;
      finished_valid_o <= ends;
      finished_o.warp <= '{TokenData, slot_q, quads_q, lanes_q};
      finished_o.outputs <= draw_i.outputs;
      if (stops) finished_o.outputs.components <= '0;
      if (stops && draw_i.outputs.counted) finished_o.outputs.count <= 1;
      park_q <= !ends;
      parked_q <= '{
          fetches: fetches_q,
          executed: executed_q + $bits(executed_q)'(done),
          address: address_o + 16'(done),
          slot: slot_q,
          quads: quads_q,
          awake: awake_o,
          lanes: lanes_q
      };
    end

    if (admits || resumes) begin
      slot_q <= admits ? loaded_i.slot : resumed.slot;
      quads_q <= admits ? loaded_i.quads : resumed.quads;
      lanes_q <= admits ? loaded_i.lanes : resumed.lanes;
      awake_o <= admits ? present(loaded_i.quads) : resumed.awake;
      address_o <= admits ? '0 : resumed.address;
      executed_q <= admits ? '0 : resumed.executed;
      fetches_q <= '0;
      {running_q, instruction_read_o} <= '1;
      if (admits) begin
        warps_count_o <= warps_count_o + 1'b1;
        quads_count_o <= quads_count_o + counter_t'(loaded_i.quads);
      end
    end

    if (passes) begin
      {fetch_valid_o, finished_valid_o} <= {draw_ready_o, 1'b1};
      fetch_o <= '{token: loaded_i.token, default: '0};
      finished_o.warp <= loaded_i;
      if (loaded_i.token == TokenEndOfDraw && !runaway_q)
        sound_draws_count_o <= sound_draws_count_o + 1'b1;
    end

    if (!rst_ni) begin
      {running_q, runaway_q, step_q} <= '0;
      {beat_valid_o, fetch_valid_o, finished_valid_o, park_q, instruction_read_o} <= '0;
      warps_count_o <= '0;
      quads_count_o <= '0;
      instructions_count_o <= '0;
      sound_draws_count_o <= '0;
    end
  end
endmodule
