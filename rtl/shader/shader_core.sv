// A scalar SIMT core: warps of 64 threads on 16 lanes. See docs/units/shader_core.md.
// inputs_ready_o depends combinationally on the inputs stream, and texels_ready_o on texels_i.
module shader_core
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          state_valid_i,
    output logic          state_ready_o,
    input  shader_state_t state_i,
    input  logic          inputs_valid_i,
    output logic          inputs_ready_o,
    input  quad_beat_t    inputs_i,
    input  logic          texels_valid_i,
    output logic          texels_ready_o,
    input  texel_quad_t   texels_i,
    output logic          outputs_valid_o,
    input  logic          outputs_ready_i,
    output quad_beat_t    outputs_o,
    output logic          samples_valid_o,
    input  logic          samples_ready_i,
    output sample_quad_t  samples_o,
    output logic          program_read_valid_o,
    input  logic          program_read_ready_i,
    output read_request_t program_read_o,
    input  logic          program_data_valid_i,
    output logic          program_data_ready_o,
    input  read_reply_t   program_data_i,
    output counter_t      warps_count_o,
    output counter_t      quads_count_o,
    output counter_t      instructions_count_o,
    output counter_t      runaway_warps_count_o,
    output counter_t      sound_draws_count_o
);
  localparam int InstructionsPerLine = LineBytes / InstructionBytes;
  localparam int AddressBits = ProgramLineBits + $clog2(InstructionsPerLine);

  logic program_write, constant_write, layout_valid, layout_ready, draw_valid, draw_ready;
  logic [ProgramLineBits-1:0] program_line;
  logic [ConstantLineBits-1:0] constant_line;
  input_layout_t layout;
  shader_draw_t draw;

  logic input_write, loaded_valid, loaded_ready, finished_valid, output_read, slot_freed;
  slot_place_t input_place, output_place;
  warp_t loaded;
  finished_warp_t finished;
  column_t output_column;

  logic local_room, slot_closed, local_load, local_store, local_output_read;
  beat_t access_beat;
  row_t local_words, stored, local_row;
  column_t local_column;

  logic instruction_read, starts, beat_valid, gather, result_write;
  logic [15:0] instruction_address;
  instruction_t instruction;
  sources_t sources;
  beat_t issued_beat, result_beat;
  row_read_t row_address;
  row_t row_a, row_b, row_c, result;
  logic [3:0][31:0] indices, constants;
  logic [3:0] in_range;
  threads_t condition, awake;

  logic sender_busy, fetch_valid, sample_read, texel_write;
  fetch_t fetch;
  column_read_t sample_address;
  column_t sample_column;
  fetch_tag_t texel_tag;

  program_loader u_program_loader (
      .clk_i,
      .rst_ni,
      .state_valid_i,
      .state_ready_o,
      .state_i,
      .read_valid_o(program_read_valid_o),
      .read_ready_i(program_read_ready_i),
      .read_o(program_read_o),
      .data_valid_i(program_data_valid_i),
      .data_ready_o(program_data_ready_o),
      .program_write_o(program_write),
      .program_line_o(program_line),
      .constant_write_o(constant_write),
      .constant_line_o(constant_line),
      .layout_valid_o(layout_valid),
      .layout_ready_i(layout_ready),
      .layout_o(layout),
      .draw_valid_o(draw_valid),
      .draw_ready_i(draw_ready),
      .draw_o(draw)
  );

  line_store #(
      .word_t(instruction_t),
      .Lines(ProgramStoreLines),
      .WordsPerLine(InstructionsPerLine)
  ) u_instructions (
      .clk_i,
      .write_i(program_write),
      .write_line_i(program_line),
      .write_data_i(program_data_i),
      .read_i(instruction_read),
      .read_address_i(
          AddressBits'(in_bank(draw.program_bank, AddressBits, 32'(instruction_address)))),
      .read_data_o(instruction)
  );

  warp_loader u_loader (
      .clk_i,
      .rst_ni,
      .layout_valid_i(layout_valid),
      .layout_ready_o(layout_ready),
      .input_count_i(layout.count),
      .local_room_i(local_room),
      .closes_o(slot_closed),
      .inputs_valid_i,
      .inputs_ready_o,
      .token_i(inputs_i.token),
      .lanes_i(inputs_i.lanes),
      .closes_warp_i(inputs_i.closes_warp),
      .write_o(input_write),
      .place_o(input_place),
      .slot_freed_i(slot_freed),
      .warp_valid_o(loaded_valid),
      .warp_ready_i(loaded_ready),
      .warp_o(loaded)
  );

  warp_sequencer u_sequencer (
      .clk_i,
      .rst_ni,
      .draw_valid_i(draw_valid),
      .draw_ready_o(draw_ready),
      .draw_i(draw),
      .instruction_i(instruction),
      .loaded_valid_i(loaded_valid),
      .loaded_ready_o(loaded_ready),
      .loaded_i(loaded),
      .instruction_read_o(instruction_read),
      .address_o(instruction_address),
      .starts_o(starts),
      .beat_valid_o(beat_valid),
      .beat_o(issued_beat),
      .row_address_o(row_address),
      .condition_i(condition),
      .sender_busy_i(sender_busy),
      .fetch_valid_o(fetch_valid),
      .fetch_o(fetch),
      .awake_o(awake),
      .fetch_arrived_i(texel_write && texel_tag.last),
      .finished_valid_o(finished_valid),
      .finished_o(finished),
      .warps_count_o,
      .quads_count_o,
      .instructions_count_o,
      .runaway_warps_count_o,
      .sound_draws_count_o
  );

  source_decoder u_sources (
      .clk_i,
      .write_i(constant_write),
      .write_line_i(constant_line),
      .write_data_i(program_data_i),
      .bank_i(draw.constant_bank),
      .constant_count_i(draw.constant_count),
      .starts_i(starts),
      .instruction_i(instruction),
      .address_i(instruction_address),
      .sources_o(sources),
      .gather_i(gather),
      .indices_i(indices),
      .constants_o(constants),
      .in_range_o(in_range)
  );

  warp_datapath u_datapath (
      .clk_i,
      .rst_ni,
      .beat_valid_i(beat_valid),
      .beat_i(issued_beat),
      .a_i(row_a),
      .b_i(row_b),
      .c_i(row_c),
      .sources_i(sources),
      .gather_o(gather),
      .indices_o(indices),
      .constants_i(constants),
      .in_range_i(in_range),
      .load_o(local_load),
      .store_o(local_store),
      .access_beat_o(access_beat),
      .words_o(local_words),
      .stored_o(stored),
      .loaded_i(local_row),
      .condition_o(condition),
      .write_o(result_write),
      .write_beat_o(result_beat),
      .result_o(result)
  );

  warp_registers u_registers (
      .clk_i,
      .row_read_i(beat_valid),
      .row_address_i(row_address),
      .a_o(row_a),
      .b_o(row_b),
      .c_o(row_c),
      .sample_read_i(sample_read),
      .sample_address_i(sample_address),
      .sample_o(sample_column),
      .output_read_i(output_read),
      .output_place_i(output_place),
      .output_o(output_column),
      .result_write_i(result_write),
      .result_beat_i(result_beat),
      .result_i(result),
      .input_write_i(input_write && !layout.is_local),
      .input_place_i(input_place),
      .input_i(inputs_i),
      .texel_write_i(texel_write),
      .texel_tag_i(texel_tag),
      .texel_i(texels_i)
  );

  local_memory u_local (
      .clk_i,
      .rst_ni,
      .wanted_words_i(layout.local_words),
      .room_o(local_room),
      .reserve_i(slot_closed),
      .free_i(slot_freed),
      .load_i(local_load),
      .store_i(local_store),
      .beat_i(access_beat),
      .words_i(local_words),
      .stored_i(stored),
      .loaded_o(local_row),
      .input_write_i(input_write && layout.is_local),
      .input_place_i(input_place),
      .input_i(inputs_i),
      .output_read_i(local_output_read),
      .output_place_i(output_place),
      .output_o(local_column)
  );

  fetch_sender u_sender (
      .clk_i,
      .rst_ni,
      .busy_o(sender_busy),
      .fetch_valid_i(fetch_valid),
      .fetch_i(fetch),
      .awake_i(awake),
      .sources_i(sources),
      .read_o(sample_read),
      .read_address_o(sample_address),
      .column_i(sample_column),
      .samples_valid_o,
      .samples_ready_i,
      .samples_o,
      .texels_valid_i,
      .texels_ready_o,
      .texels_token_i(texels_i.token),
      .write_o(texel_write),
      .tag_o(texel_tag)
  );

  warp_unloader u_unloader (
      .clk_i,
      .rst_ni,
      .finished_valid_i(finished_valid),
      .finished_i(finished),
      .read_o(output_read),
      .place_o(output_place),
      .column_i(output_column),
      .local_read_o(local_output_read),
      .local_column_i(local_column),
      .slot_freed_o(slot_freed),
      .outputs_valid_o,
      .outputs_ready_i,
      .outputs_o
  );
endmodule
