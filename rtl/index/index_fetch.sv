// Reads or generates the indices of each instance of a draw, one a cycle, and asks for the lines of
// later ones meanwhile. Each ready output depends combinationally on its own stream.
module index_fetch
  import rastrum_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               state_valid_i,
    output logic               state_ready_o,
    input  index_fetch_state_t state_i,
    output logic               indices_valid_o,
    input  logic               indices_ready_i,
    output vertex_index_t      indices_o,
    output logic               index_read_valid_o,
    input  logic               index_read_ready_i,
    output read_request_t      index_read_o,
    input  logic               index_data_valid_i,
    output logic               index_data_ready_o,
    input  read_reply_t        index_data_i,
    output counter_t           indices_count_o
);
  localparam int OffsetBits = $clog2(LineBytes);

  function automatic logic [31:0] stored_of(index_size_e size, logic [31:0] count,
                                            logic [31:0] available);
    return size == IndexSizeNone ? '0 : count < available ? count : available;
  endfunction

  function automatic logic [1:0] shift_of(index_size_e size);
    return size - IndexSizeBits8;
  endfunction

  // Each instance is queued as a draw of its own, which knows how many more follow.
  logic requester_idle, draws_room, starts;
  logic [31:0] to_request;
  logic [25:0] instance_q;
  index_fetch_state_t started;
  assign to_request = stored_of(state_i.size, state_i.count, state_i.available);
  assign starts = state_valid_i && requester_idle && draws_room;
  assign state_ready_o = starts && instance_q == state_i.later_instances;

  always_comb begin
    started = state_i;
    started.later_instances = state_i.later_instances - instance_q;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) instance_q <= '0;
    else if (starts) instance_q <= state_ready_o ? '0 : instance_q + 1'b1;
  end

  line_requester #(IndexFetchIndexReadDepth) u_requester (
      .clk_i, .rst_ni,
      .idle_o(requester_idle), .start_i(starts), .address_i(state_i.address),
      .size_bytes_i(to_request << shift_of(state_i.size)),
      .read_valid_o(index_read_valid_o), .read_ready_i(index_read_ready_i), .read_o(index_read_o)
  );

  /* verilator lint_off UNUSEDSIGNAL */  // Of the address, only the offset in a line matters.
  index_fetch_state_t draw;
  /* verilator lint_on UNUSEDSIGNAL */
  logic draw_valid, room, at_end, from_memory, sends;
  logic [31:0] position_q, stored;
  logic [OffsetBits-1:0] offset, next_offset;
  assign stored = stored_of(draw.size, draw.count, draw.available);
  assign at_end = position_q == draw.count;
  assign from_memory = position_q < stored;
  assign offset = draw.address[OffsetBits-1:0] + OffsetBits'(position_q << shift_of(draw.size));
  assign next_offset = offset + (OffsetBits'(1) << shift_of(draw.size));
  assign sends = draw_valid && room && (!from_memory || index_data_valid_i);
  assign index_data_ready_o = sends && from_memory &&
      (next_offset == 0 || position_q + 1 == stored);

  fifo #(index_fetch_state_t, IndexDrawDepth) u_draws (
      .clk_i, .rst_ni,
      .room_o(draws_room), .push_i(starts), .item_i(started),
      .valid_o(draw_valid), .ready_i(sends && at_end), .item_o(draw)
  );

  vertex_index_t next;
  always_comb begin
    next = '0;
    if (at_end && draw.later_instances != 0) begin
      {next.cut, next.next_instance} = '1;
    end else if (at_end) begin
      next.token = draw.barrier ? TokenBarrier : TokenEndOfDraw;
    end else begin
      if (draw.size == IndexSizeNone) next.index = position_q;
      if (from_memory) begin
        next.index = index_data_i.data[offset[OffsetBits-1:2]] >> {offset[1:0], 3'b0};
        next.index &= '1 >> (32 - (8 << shift_of(draw.size)));
        next.cut = draw.restart && next.index == draw.restart_index;
      end
      next.index = next.cut ? '0 : next.index + draw.base_vertex;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) position_q <= '0;
    else if (sends) position_q <= at_end ? '0 : position_q + 1;
  end

  fifo #(vertex_index_t, IndexFetchIndicesDepth) u_indices (
      .clk_i, .rst_ni,
      .room_o(room), .push_i(sends), .item_i(next),
      .valid_o(indices_valid_o), .ready_i(indices_ready_i), .item_o(indices_o)
  );
  event_counter u_count (.clk_i, .rst_ni, .amount_i(sends && !at_end), .count_o(indices_count_o));
endmodule
