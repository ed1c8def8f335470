// Reads a command stream, a word a cycle, and sends each unit its state for each draw.
// command_data_ready_o depends combinationally on command_data_valid_i and command_data_i.
module command_processor
  import rastrum_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic streams_valid_i,
    output logic streams_ready_o,
    input  command_stream_t streams_i,
    input  logic retirements_valid_i,
    output logic retirements_ready_o,
    input  retirement_t retirements_i,
    output logic completions_valid_o,
    input  logic completions_ready_i,
    output completion_t completions_o,
    output logic texture_valid_o,
    input  logic texture_ready_i,
    output texture_state_t texture_o,
    output logic vertex_texture_valid_o,
    input  logic vertex_texture_ready_i,
    output texture_state_t vertex_texture_o,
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
    output logic clipper_valid_o,
    input  logic clipper_ready_i,
    output clipper_state_t clipper_o,
    output logic setup_valid_o,
    input  logic setup_ready_i,
    output setup_state_t setup_o,
    output logic rasterizer_valid_o,
    input  logic rasterizer_ready_i,
    output rasterizer_state_t rasterizer_o,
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
    output counter_t words_count_o,
    output counter_t draws_count_o,
    output counter_t barriers_count_o
);
  localparam int RegisterWords = ($bits(registers_t) + 31) / 32;

  logic running_q, draining_q, requester_idle, starts;
  assign streams_ready_o = !running_q && requester_idle;
  assign retirements_ready_o = 1'b1;
  assign starts = streams_valid_i && streams_ready_o;

  line_requester #(CommandProcessorCommandReadDepth) u_requester (
      .clk_i, .rst_ni,
      .idle_o(requester_idle), .start_i(starts),
      .address_i(streams_i.address), .size_bytes_i(streams_i.size_words << 2),
      .read_valid_o(command_read_valid_o), .read_ready_i(command_read_ready_i),
      .read_o(command_read_o)
  );

  logic [31:0] words_left_q;
  logic [$clog2(LineWords)-1:0] lane_q;
  logic [15:0] next_word_q;
  logic [14:0] payload_words_q;
  logic [11:0] rooms;
  logic is_draw, is_barrier, takes_word, launches, completions_room, completes;
  packet_header_t header;
  assign header = command_data_i.data[lane_q];
  assign is_draw = payload_words_q == 0 && header.opcode == PacketOpcodeDraw;
  assign is_barrier = payload_words_q == 0 && header.opcode == PacketOpcodeBarrier;
  assign takes_word = running_q && !draining_q && words_left_q != 0 && command_data_valid_i &&
      (&rooms || !(is_draw || is_barrier));
  assign launches = takes_word && (is_draw || is_barrier);
  assign command_data_ready_o = takes_word && (&lane_q || words_left_q == 1);
  assign completes = running_q && !draining_q && words_left_q == 0 && completions_room;

  always_ff @(posedge clk_i) begin
    if (retirements_valid_i && retirements_i.token == TokenBarrier) draining_q <= 1'b0;
    if (starts) begin
      {running_q, words_left_q, lane_q} <= {1'b1, streams_i.size_words, 4'b0};
    end
    if (completes) running_q <= 1'b0;
    if (takes_word) begin
      words_left_q <= words_left_q - 1;
      lane_q <= lane_q + 1'b1;
      draining_q <= is_barrier;
      if (payload_words_q != 0) begin
        next_word_q <= next_word_q + 1'b1;
        payload_words_q <= payload_words_q - 1'b1;
      end else if (header.opcode == PacketOpcodeSetRegisters) begin
        next_word_q <= 16'(header.first_word);
        payload_words_q <= header.word_count;
      end
    end
    if (!rst_ni) {running_q, draining_q, payload_words_q} <= '0;
  end

  /* verilator lint_off UNUSEDSIGNAL */  // The last word has bits to spare.
  struct packed {
    logic [31:0] spare;
    registers_t  all;
  } registers_q;
  /* verilator lint_on UNUSEDSIGNAL */

  // Each state is staged for a cycle on its way to its unit's queue.
  logic staged_q;
  texture_state_t texture_q, vertex_texture_q;
  vertex_fetch_state_t vertex_fetch_q;
  index_fetch_state_t index_fetch_q;
  shader_state_t vertex_shader_q;
  primitive_assembly_state_t primitive_assembly_q;
  clipper_state_t clipper_q;
  setup_state_t setup_q;
  rasterizer_state_t rasterizer_q;
  interpolator_state_t interpolator_q;
  shader_state_t fragment_shader_q;
  rop_state_t rop_q;

  always_ff @(posedge clk_i) begin
    staged_q <= rst_ni && launches;
    if (launches && is_draw) begin
      texture_q <= registers_q.all.texture;
      vertex_texture_q <= registers_q.all.vertex_texture;
      vertex_fetch_q <= registers_q.all.vertex_fetch;
      index_fetch_q <= registers_q.all.index_fetch;
      vertex_shader_q <= registers_q.all.vertex_shader;
      primitive_assembly_q <= registers_q.all.primitive_assembly;
      clipper_q <= registers_q.all.clipper;
      setup_q <= registers_q.all.setup;
      rasterizer_q <= registers_q.all.rasterizer;
      interpolator_q <= registers_q.all.interpolator;
      fragment_shader_q <= registers_q.all.fragment_shader;
      rop_q <= registers_q.all.rop;
    end else if (launches) begin
      texture_q <= 0;
      vertex_texture_q <= 0;
      vertex_fetch_q <= 0;
      index_fetch_q <= '{barrier: 1'b1, size: IndexSizeNone, default: '0};
      vertex_shader_q <= 0;
      primitive_assembly_q <= 0;
      clipper_q <= 0;
      setup_q <= 0;
      rasterizer_q <= 0;
      interpolator_q <= 0;
      fragment_shader_q <= 0;
      rop_q <= 0;
    end
    if (!rst_ni) begin
      registers_q <= 0;
    end else if (takes_word && payload_words_q != 0 && int'(next_word_q) < RegisterWords) begin
      registers_q[32*next_word_q+:32] <= header;
    end
  end

  stream_queue #(texture_state_t, CommandProcessorContexts) u_texture (
      .clk_i, .rst_ni,
      .room_o(rooms[0]), .claim_i(launches), .push_i(staged_q), .item_i(texture_q),
      .valid_o(texture_valid_o), .ready_i(texture_ready_i), .item_o(texture_o)
  );
  stream_queue #(vertex_fetch_state_t, CommandProcessorContexts) u_vertex_fetch (
      .clk_i, .rst_ni,
      .room_o(rooms[1]), .claim_i(launches), .push_i(staged_q), .item_i(vertex_fetch_q),
      .valid_o(vertex_fetch_valid_o), .ready_i(vertex_fetch_ready_i), .item_o(vertex_fetch_o)
  );
  stream_queue #(index_fetch_state_t, CommandProcessorContexts) u_index_fetch (
      .clk_i, .rst_ni,
      .room_o(rooms[2]), .claim_i(launches), .push_i(staged_q), .item_i(index_fetch_q),
      .valid_o(index_fetch_valid_o), .ready_i(index_fetch_ready_i), .item_o(index_fetch_o)
  );
  stream_queue #(shader_state_t, CommandProcessorContexts) u_vertex_shader (
      .clk_i, .rst_ni,
      .room_o(rooms[3]), .claim_i(launches), .push_i(staged_q), .item_i(vertex_shader_q),
      .valid_o(vertex_shader_valid_o), .ready_i(vertex_shader_ready_i), .item_o(vertex_shader_o)
  );
  stream_queue #(primitive_assembly_state_t, CommandProcessorContexts) u_primitive_assembly (
      .clk_i, .rst_ni,
      .room_o(rooms[4]), .claim_i(launches), .push_i(staged_q), .item_i(primitive_assembly_q),
      .valid_o(primitive_assembly_valid_o), .ready_i(primitive_assembly_ready_i),
      .item_o(primitive_assembly_o)
  );
  stream_queue #(clipper_state_t, CommandProcessorContexts) u_clipper (
      .clk_i, .rst_ni,
      .room_o(rooms[5]), .claim_i(launches), .push_i(staged_q), .item_i(clipper_q),
      .valid_o(clipper_valid_o), .ready_i(clipper_ready_i), .item_o(clipper_o)
  );
  stream_queue #(setup_state_t, CommandProcessorContexts) u_setup (
      .clk_i, .rst_ni,
      .room_o(rooms[6]), .claim_i(launches), .push_i(staged_q), .item_i(setup_q),
      .valid_o(setup_valid_o), .ready_i(setup_ready_i), .item_o(setup_o)
  );
  stream_queue #(rasterizer_state_t, CommandProcessorContexts) u_rasterizer (
      .clk_i, .rst_ni,
      .room_o(rooms[7]), .claim_i(launches), .push_i(staged_q), .item_i(rasterizer_q),
      .valid_o(rasterizer_valid_o), .ready_i(rasterizer_ready_i), .item_o(rasterizer_o)
  );
  stream_queue #(interpolator_state_t, CommandProcessorContexts) u_interpolator (
      .clk_i, .rst_ni,
      .room_o(rooms[8]), .claim_i(launches), .push_i(staged_q), .item_i(interpolator_q),
      .valid_o(interpolator_valid_o), .ready_i(interpolator_ready_i), .item_o(interpolator_o)
  );
  stream_queue #(shader_state_t, CommandProcessorContexts) u_fragment_shader (
      .clk_i, .rst_ni,
      .room_o(rooms[9]), .claim_i(launches), .push_i(staged_q), .item_i(fragment_shader_q),
      .valid_o(fragment_shader_valid_o), .ready_i(fragment_shader_ready_i),
      .item_o(fragment_shader_o)
  );
  stream_queue #(rop_state_t, CommandProcessorContexts) u_rop (
      .clk_i, .rst_ni,
      .room_o(rooms[10]), .claim_i(launches), .push_i(staged_q), .item_i(rop_q),
      .valid_o(rop_valid_o), .ready_i(rop_ready_i), .item_o(rop_o)
  );
  stream_queue #(texture_state_t, CommandProcessorContexts) u_vertex_texture (
      .clk_i, .rst_ni,
      .room_o(rooms[11]), .claim_i(launches), .push_i(staged_q), .item_i(vertex_texture_q),
      .valid_o(vertex_texture_valid_o), .ready_i(vertex_texture_ready_i), .item_o(vertex_texture_o)
  );

  fifo #(completion_t, CommandProcessorCompletionsDepth) u_completions (
      .clk_i, .rst_ni,
      .room_o(completions_room), .push_i(completes), .item_i(1'b1),
      .valid_o(completions_valid_o), .ready_i(completions_ready_i), .item_o(completions_o)
  );
  event_counter u_words (.clk_i, .rst_ni, .amount_i(takes_word), .count_o(words_count_o));
  event_counter u_draws (
      .clk_i, .rst_ni, .amount_i(takes_word && is_draw), .count_o(draws_count_o)
  );
  event_counter u_barriers (
      .clk_i, .rst_ni, .amount_i(takes_word && is_barrier), .count_o(barriers_count_o)
  );
endmodule
