// Takes the states of up to ShaderDraws draws, and reads the programs and constants that are not on
// chip yet. A draw is offered on draw_o once its lines are in the stores.
module program_loader
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic                                 clk_i,
    input  logic                                 rst_ni,
    input  logic                                 state_valid_i,
    output logic                                 state_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // Addresses fall on lines.
    input  shader_state_t                        state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                                 read_valid_o,
    input  logic                                 read_ready_i,
    output read_request_t                        read_o,
    input  logic                                 data_valid_i,
    output logic                                 data_ready_o,
    output logic                                 program_write_o,
    output logic          [ ProgramLineBits-1:0] program_line_o,
    output logic                                 constant_write_o,
    output logic          [ConstantLineBits-1:0] constant_line_o,
    output logic                                 layout_valid_o,
    input  logic                                 layout_ready_i,
    output input_layout_t                        layout_o,
    output logic                                 draw_valid_o,
    input  logic                                 draw_ready_i,
    output shader_draw_t                         draw_o
);
  /*verilator inline_module*/
  typedef logic [$clog2(ShaderDraws+1)-1:0] draw_count_t;
  typedef enum logic [1:0] {
    Idle,
    Flushed,
    Answered,
    Requesting
  } phase_e;

  // The lines that a draw waits for: those of its program, and then its constants.
  typedef struct packed {
    bank_t program_bank, constant_bank;
    line_count_t program_lines, lines;
  } fill_t;

  phase_e phase_q;
  draw_count_t in_flight_q, loaded_q;
  line_count_t program_lines, constant_lines, requested_q, filled_q;
  bank_t program_bank, constant_bank;
  logic program_held, constants_held, program_needs_flush, constants_need_flush;
  logic flush, look_up, push_q, read_room, requests, fill_valid, fill_done;
  logic [3:0] unused;
  logic [25:0] program_line_q, constant_line_q;
  input_layout_t layout_q;
  shader_draw_t draw_q;
  fill_t fill_q, fill;

  assign program_lines = line_count_t'((16'(state_i.instruction_count) + 16'd3) >> 2);
  assign constant_lines = line_count_t'((14'(state_i.constant_count) + 14'd15) >> 4);
  assign state_ready_o = phase_q == Answered;
  assign requests = phase_q == Requesting && read_room;

  always_comb begin
    flush = 1'b0;
    look_up = phase_q == Flushed;
    if (state_valid_i && phase_q == Idle && int'(in_flight_q) < ShaderDraws) begin
      // Only a barrier has no inputs.
      look_up = state_i.input_count != 0 && !program_needs_flush && !constants_need_flush;
      flush = !look_up && in_flight_q == 0;
    end
  end

  store_banks #(
      .Lines(ProgramStoreLines)
  ) u_program_banks (
      .clk_i,
      .rst_ni,
      .line_i(state_i.program_address[31:6]),
      .count_i(program_lines),
      .needs_flush_o(program_needs_flush),
      .flush_i(flush),
      .look_up_i(look_up),
      .answer_i(state_ready_o),
      .bank_o(program_bank),
      .held_o(program_held)
  );

  store_banks #(
      .Lines(ConstantStoreLines)
  ) u_constant_banks (
      .clk_i,
      .rst_ni,
      .line_i(state_i.constants_address[31:6]),
      .count_i(constant_lines),
      .needs_flush_o(constants_need_flush),
      .flush_i(flush),
      .look_up_i(look_up),
      .answer_i(state_ready_o),
      .bank_o(constant_bank),
      .held_o(constants_held)
  );

  always_ff @(posedge clk_i) begin
    if (flush) phase_q <= Flushed;
    if (look_up) phase_q <= Answered;
    if (requests) begin
      if (requested_q < fill_q.program_lines) program_line_q <= program_line_q + 1'b1;
      else constant_line_q <= constant_line_q + 1'b1;
      if (requested_q + 1'b1 == fill_q.lines) phase_q <= Idle;
      requested_q <= requested_q + 1'b1;
    end
    if (state_ready_o) begin
      automatic line_count_t code = program_held ? '0 : program_lines;
      fill_q <= '{program_bank, constant_bank, code, constants_held ? code : code + constant_lines};
      draw_q <= '{
          program_bank,
          constant_bank,
          state_i.instruction_count,
          state_i.constant_count,
          state_i.live_warp_limit,
          state_i.local_words,
          '{
              state_i.counted_outputs,
              state_i.local_outputs,
              state_i.output_count,
              state_i.output_base,
              state_i.output_components
          }
      };
      layout_q <= '{state_i.local_words, state_i.local_inputs, state_i.input_count};
      program_line_q <= state_i.program_address[31:6];
      constant_line_q <= state_i.constants_address[31:6];
      requested_q <= '0;
      phase_q <= program_held && constants_held ? Idle : Requesting;
    end
    push_q <= state_ready_o;
    in_flight_q <= in_flight_q + draw_count_t'(state_ready_o) - draw_count_t'(draw_ready_i);
    loaded_q <= loaded_q + draw_count_t'(fill_done) - draw_count_t'(draw_ready_i);
    filled_q <= fill_done ? '0 : filled_q + line_count_t'(data_valid_i && data_ready_o);
    if (!rst_ni) begin
      phase_q <= Idle;
      {push_q, in_flight_q, loaded_q, filled_q} <= '0;
    end
  end

  assign fill_done = fill_valid && filled_q == fill.lines;
  assign data_ready_o = fill_valid && !fill_done;
  assign program_write_o = data_valid_i && data_ready_o && filled_q < fill.program_lines;
  assign constant_write_o = data_valid_i && data_ready_o && !program_write_o;
  assign program_line_o = ProgramLineBits'(
      in_bank(fill.program_bank, ProgramLineBits, 32'(filled_q)));
  assign constant_line_o = ConstantLineBits'(
      in_bank(fill.constant_bank, ConstantLineBits, 32'(filled_q) - 32'(fill.program_lines)));
  assign draw_valid_o = loaded_q != 0;

  fifo #(
      .item_t(read_request_t),
      .Depth (ShaderCoreProgramReadDepth)
  ) u_reads (
      .clk_i,
      .rst_ni,
      .room_o (read_room),
      .push_i (requests),
      .item_i ({requested_q < fill_q.program_lines ? program_line_q : constant_line_q, 6'b0}),
      .valid_o(read_valid_o),
      .ready_i(read_ready_i),
      .item_o (read_o)
  );

  // in_flight_q keeps the next three queues from overflowing.
  fifo #(
      .item_t(fill_t),
      .Depth (ShaderDraws)
  ) u_fills (
      .clk_i,
      .rst_ni,
      .room_o (unused[0]),
      .push_i (push_q),
      .item_i (fill_q),
      .valid_o(fill_valid),
      .ready_i(fill_done),
      .item_o (fill)
  );

  fifo #(
      .item_t(input_layout_t),
      .Depth (ShaderDraws)
  ) u_layouts (
      .clk_i,
      .rst_ni,
      .room_o (unused[1]),
      .push_i (push_q),
      .item_i (layout_q),
      .valid_o(layout_valid_o),
      .ready_i(layout_ready_i),
      .item_o (layout_o)
  );

  fifo #(
      .item_t(shader_draw_t),
      .Depth (ShaderDraws)
  ) u_draws (
      .clk_i,
      .rst_ni,
      .room_o (unused[2]),
      .push_i (push_q),
      .item_i (draw_q),
      .valid_o(unused[3]),
      .ready_i(draw_ready_i),
      .item_o (draw_o)
  );
endmodule
