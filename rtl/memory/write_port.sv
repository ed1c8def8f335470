// Shares the AXI write channels among the writers, and tells each when its line is in memory.
// It keeps each line until then, and shows it to the L2 cache in the cycle after the AXI response.
// request_ready_o depends combinationally on request_valid_i.
module write_port
  import rastrum_pkg::*;
  import axi_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           request_valid_i[Writers],
    output logic           request_ready_o[Writers],
    input  write_request_t request_i      [Writers],
    output logic           reply_valid_o  [Writers],
    input  logic           reply_ready_i  [Writers],
    output write_reply_t   reply_o        [Writers],
    output logic           aw_valid_o,
    input  logic           aw_ready_i,
    output axi_address_t   aw_o,
    output logic           w_valid_o,
    input  logic           w_ready_i,
    output axi_data_t      w_data_o,
    output axi_strobe_t    w_strobe_o,
    output logic           w_last_o,
    input  logic           b_valid_i,
    output logic           b_ready_o,
    output logic           written_o,
    output write_request_t written_line_o
);
  localparam int Bursts = MemoryPortOutstandingBursts;
  localparam int KeptBits = Bursts > 1 ? $clog2(Bursts) : 1;
  typedef logic [$clog2(Writers)-1:0] writer_t;

  logic [Writers-1:0] asking, granted;
  logic address_room, lines_room, owners_room, chosen_q;
  writer_t winner, owner;
  write_request_t request_q;

  round_robin_arbiter #(Writers) u_arbiter (
      .clk_i, .rst_ni,
      .request_i(address_room && lines_room && owners_room ? asking : '0),
      .grant_o(granted), .index_o(winner)
  );

  always_ff @(posedge clk_i) begin
    chosen_q <= rst_ni && granted != 0;
    if (granted != 0) request_q <= request_i[winner];
  end

  write_request_t line;
  logic [$clog2(LineBeats+1)-1:0] beat_q;
  assign w_data_o = line[DataBits*beat_q+:DataBits];
  assign w_strobe_o = axi_strobe_t'(line.byte_mask >> (DataBits / 8 * beat_q));
  assign w_last_o = int'(beat_q) == (is_half(line.address) ? HalfBeats : LineBeats) - 1;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) beat_q <= '0;
    else if (w_valid_o && w_ready_i) beat_q <= w_last_o ? '0 : beat_q + 1'b1;
  end

  stream_queue #(axi_address_t, WritePortDepth) u_addresses (
      .clk_i, .rst_ni,
      .room_o(address_room), .claim_i(granted != 0),
      .push_i(chosen_q), .item_i(line_burst(request_q.address)),
      .valid_o(aw_valid_o), .ready_i(aw_ready_i), .item_o(aw_o)
  );
  stream_queue #(write_request_t, WritePortDepth) u_lines (
      .clk_i, .rst_ni,
      .room_o(lines_room), .claim_i(granted != 0), .push_i(chosen_q), .item_i(request_q),
      .valid_o(w_valid_o), .ready_i(w_ready_i && w_last_o), .item_o(line)
  );
  fifo #(writer_t, Bursts) u_owners (
      .clk_i, .rst_ni,
      .room_o(owners_room), .push_i(granted != 0), .item_i(winner),
      .valid_o(b_ready_o), .ready_i(b_valid_i), .item_o(owner)
  );

  logic acknowledges;
  logic [KeptBits-1:0] newest_q, oldest_q;
  assign acknowledges = b_valid_i && b_ready_o;

  always_ff @(posedge clk_i) begin
    if (chosen_q) newest_q <= newest_q + 1'b1;
    if (acknowledges) oldest_q <= oldest_q + 1'b1;
    written_o <= acknowledges;
    if (!rst_ni) {newest_q, oldest_q, written_o} <= '0;
  end

  sram #(write_request_t, 2 ** KeptBits) u_kept (
      .clk_i,
      .write_i(chosen_q), .write_address_i(newest_q), .write_data_i(request_q),
      .read_i(acknowledges), .read_address_i(oldest_q), .read_data_o(written_line_o)
  );

  for (genvar i = 0; i < Writers; i++) begin : g_writer
    logic room;
    assign asking[i] = request_valid_i[i] && room;
    assign request_ready_o[i] = granted[i];
    stream_queue #(write_reply_t, WriterDepths[i]) u_replies (
        .clk_i, .rst_ni,
        .room_o(room), .claim_i(granted[i]),
        .push_i(acknowledges && owner == i), .item_i(1'b1),
        .valid_o(reply_valid_o[i]), .ready_i(reply_ready_i[i]), .item_o(reply_o[i])
    );
  end
endmodule
