// Reads a command stream, a word a cycle, and sends each unit its state for each draw.
// The ready outputs of the command data and of the tokens depend combinationally on those streams.
module command_processor
  import rastrum_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic streams_valid_i,
    output logic streams_ready_o,
    input  command_stream_t streams_i,
    /* verilator lint_off UNUSEDSIGNAL */  // The packet says which kind of token is due.
    input  logic retirements_valid_i,
    output logic retirements_ready_o,
    input  retirement_t retirements_i,
    input  logic generated_valid_i,
    output logic generated_ready_o,
    input  retirement_t generated_i,
    input  logic captured_valid_i,
    output logic captured_ready_o,
    input  retirement_t captured_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic completions_valid_o,
    input  logic completions_ready_i,
    output completion_t completions_o,
    output logic texture_valid_o,
    input  logic texture_ready_i,
    output texture_state_t texture_o,
    output logic vertex_texture_valid_o,
    input  logic vertex_texture_ready_i,
    output texture_state_t vertex_texture_o,
    output logic geometry_texture_valid_o,
    input  logic geometry_texture_ready_i,
    output texture_state_t geometry_texture_o,
    output logic vertex_fetch_valid_o,
    input  logic vertex_fetch_ready_i,
    output vertex_fetch_state_t vertex_fetch_o,
    output logic index_fetch_valid_o,
    input  logic index_fetch_ready_i,
    output index_fetch_state_t index_fetch_o,
    output logic vertex_shader_valid_o,
    input  logic vertex_shader_ready_i,
    output shader_state_t vertex_shader_o,
    output logic primitive_assembly_valid_o,
    input  logic primitive_assembly_ready_i,
    output primitive_assembly_state_t primitive_assembly_o,
    output logic geometry_shader_valid_o,
    input  logic geometry_shader_ready_i,
    output shader_state_t geometry_shader_o,
    output logic stream_out_valid_o,
    input  logic stream_out_ready_i,
    output stream_out_state_t stream_out_o,
    output logic clipper_valid_o,
    input  logic clipper_ready_i,
    output clipper_state_t clipper_o,
    output logic setup_valid_o,
    input  logic setup_ready_i,
    output setup_state_t setup_o,
    output logic rasterizer_valid_o,
    input  logic rasterizer_ready_i,
    output rasterizer_state_t rasterizer_o,
    output logic depth_stencil_valid_o,
    input  logic depth_stencil_ready_i,
    output depth_stencil_state_t depth_stencil_o,
    output logic interpolator_valid_o,
    input  logic interpolator_ready_i,
    output interpolator_state_t interpolator_o,
    output logic fragment_shader_valid_o,
    input  logic fragment_shader_ready_i,
    output shader_state_t fragment_shader_o,
    output logic rop_valid_o,
    input  logic rop_ready_i,
    output rop_state_t rop_o,
    output logic command_read_valid_o,
    input  logic command_read_ready_i,
    output read_request_t command_read_o,
    input  logic command_data_valid_i,
    output logic command_data_ready_o,
    input  read_reply_t command_data_i,
    output logic query_read_valid_o,
    input  logic query_read_ready_i,
    output read_request_t query_read_o,
    output logic query_write_valid_o,
    input  logic query_write_ready_i,
    output write_request_t query_write_o,
    /* verilator lint_off UNUSEDSIGNAL */  // A value is the start of its line.
    input  logic query_data_valid_i,
    output logic query_data_ready_o,
    input  read_reply_t query_data_i,
    input  logic query_written_valid_i,
    output logic query_written_ready_o,
    input  write_reply_t query_written_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output counter_t words_count_o,
    output counter_t draws_count_o,
    output counter_t barriers_count_o,
    output counter_t queries_count_o,
    output counter_t skipped_count_o
);
  logic running_q, draining_q, requester_idle, starts;
  assign streams_ready_o = !running_q && requester_idle;
  assign starts = streams_valid_i && streams_ready_o;

  line_requester #(CommandProcessorCommandReadDepth) u_requester (
      .clk_i, .rst_ni,
      .idle_o(requester_idle), .start_i(starts),
      .address_i(streams_i.address), .size_bytes_i(streams_i.size_words << 2),
      .read_valid_o(command_read_valid_o), .read_ready_i(command_read_ready_i),
      .read_o(command_read_o)
  );

  // One word, as each kind of packet.
  packet_header_t header;
  /* verilator lint_off UNUSEDSIGNAL */  // The other fields matter when the packet retires.
  draw_packet_t draw;
  query_packet_t query;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [$clog2(LineWords)-1:0] lane_q;
  assign header = command_data_i.data[lane_q];
  assign draw = header[$bits(draw_packet_t)-1:0];
  assign query = header;

  logic [31:0] words_left_q, loaded_count;
  logic [15:0] next_word_q;
  logic [14:0] payload_words_q;
  logic is_draw, is_barrier, is_query, is_packet, is_skipped, condition, unblocks;
  logic states_room, unretired_room, completions_room, takes_word, completes;
  assign is_draw = payload_words_q == 0 && header.opcode == PacketOpcodeDraw;
  assign is_barrier = payload_words_q == 0 && header.opcode == PacketOpcodeBarrier;
  assign is_query = payload_words_q == 0 && header.opcode == PacketOpcodeQuery;
  assign is_packet = is_draw || is_barrier || is_query;
  assign is_skipped = is_draw && draw.conditional && !condition;
  assign takes_word = running_q && !draining_q && words_left_q != 0 && command_data_valid_i &&
      (!is_packet || unretired_room && (is_query || states_room));
  assign command_data_ready_o = takes_word && (&lane_q || words_left_q == 1);
  assign completes = running_q && !draining_q && words_left_q == 0 && completions_room;

  always_ff @(posedge clk_i) begin
    if (unblocks) draining_q <= 1'b0;
    if (starts) begin
      {running_q, words_left_q, lane_q} <= {1'b1, streams_i.size_words, 4'b0};
    end
    if (completes) running_q <= 1'b0;
    if (takes_word) begin
      words_left_q <= words_left_q - 1;
      lane_q <= lane_q + 1'b1;
      draining_q <= is_barrier || (is_query && query.operation >= QueryOperationDrawIfNonzero);
      if (payload_words_q != 0) begin
        next_word_q <= next_word_q + 1'b1;
        payload_words_q <= payload_words_q - 1'b1;
      end else if (header.opcode == PacketOpcodeSetRegisters) begin
        next_word_q <= 16'(header.first_word);
        payload_words_q <= header.word_count;
      end
      words_count_o <= words_count_o + 1'b1;
      if (is_draw) draws_count_o <= draws_count_o + 1'b1;
      if (is_barrier) barriers_count_o <= barriers_count_o + 1'b1;
      if (is_query) queries_count_o <= queries_count_o + 1'b1;
      if (is_skipped) skipped_count_o <= skipped_count_o + 1'b1;
    end
    if (!rst_ni) begin
      {running_q, draining_q, payload_words_q} <= '0;
      {words_count_o, draws_count_o, barriers_count_o, queries_count_o, skipped_count_o} <= '0;
    end
  end

  state_queues u_states (
      .write_i(takes_word && payload_words_q != 0), .write_word_i(next_word_q),
      .write_data_i(header),
      .room_o(states_room), .launch_i(takes_word && (is_draw || is_barrier)),
      .is_empty_i(is_barrier || is_skipped), .is_barrier_i(is_barrier),
      .count_limit_i(draw.takes_count ? loaded_count : '1),
      .*
  );

  logic oldest_valid, oldest_ready;
  query_packet_t oldest;
  assign generated_ready_o = retirements_ready_o;
  assign captured_ready_o = retirements_ready_o;
  assign query_data_ready_o = 1'b1;
  assign query_written_ready_o = 1'b1;

  fifo #(query_packet_t, UnretiredPackets) u_unretired (
      .clk_i, .rst_ni,
      .room_o(unretired_room), .push_i(takes_word && is_packet), .item_i(query),
      .valid_o(oldest_valid), .ready_i(oldest_ready), .item_o(oldest)
  );
  query_counters u_queries (
      .packets_valid_i(oldest_valid), .packets_ready_o(oldest_ready), .packets_i(oldest),
      .tokens_valid_i(retirements_valid_i && generated_valid_i && captured_valid_i),
      .tokens_ready_o(retirements_ready_o), .samples_i(retirements_i.count),
      .generated_i(generated_i.count), .written_i(captured_i.count),
      .value_valid_i(query_data_valid_i), .value_i(query_data_i.data[1:0]),
      .value_written_i(query_written_valid_i),
      .unblocks_o(unblocks), .condition_o(condition), .loaded_count_o(loaded_count),
      .*
  );
  fifo #(completion_t, CommandProcessorCompletionsDepth) u_completions (
      .clk_i, .rst_ni,
      .room_o(completions_room), .push_i(completes), .item_i(1'b1),
      .valid_o(completions_valid_o), .ready_i(completions_ready_i), .item_o(completions_o)
  );
endmodule
