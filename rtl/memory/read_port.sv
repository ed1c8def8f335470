// Shares the AXI read channels among the readers, one request a cycle. A request is granted only
// when its reply has a place, so a slow reader never blocks the others.
// request_ready_o depends combinationally on request_valid_i.
module read_port
  import rastrum_pkg::*;
  import axi_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          request_valid_i[Readers],
    output logic          request_ready_o[Readers],
    input  read_request_t request_i      [Readers],
    output logic          reply_valid_o  [Readers],
    input  logic          reply_ready_i  [Readers],
    output read_reply_t   reply_o        [Readers],
    output logic          ar_valid_o,
    input  logic          ar_ready_i,
    output axi_address_t  ar_o,
    input  logic          r_valid_i,
    output logic          r_ready_o,
    input  axi_data_t     r_data_i,
    input  logic          r_last_i
);
  typedef logic [$clog2(Readers)-1:0] reader_t;

  logic [Readers-1:0] asking, granted;
  logic address_room, owners_room, ends_burst, line_complete_q;
  reader_t winner, owner, line_owner_q;
  logic [LineBeats-1:0][DataBits-1:0] line_q;

  round_robin_arbiter #(Readers) u_arbiter (
      .clk_i, .rst_ni,
      .request_i(address_room && owners_room ? asking : '0), .grant_o(granted), .index_o(winner)
  );
  fifo #(axi_address_t, 2) u_addresses (
      .clk_i, .rst_ni,
      .room_o(address_room), .push_i(granted != 0), .item_i(line_burst(request_i[winner].address)),
      .valid_o(ar_valid_o), .ready_i(ar_ready_i), .item_o(ar_o)
  );
  fifo #(reader_t, MemoryPortOutstandingBursts) u_owners (
      .clk_i, .rst_ni,
      .room_o(owners_room), .push_i(granted != 0), .item_i(winner),
      .valid_o(r_ready_o), .ready_i(ends_burst), .item_o(owner)
  );

  logic [$clog2(LineBeats+1)-1:0] beat_q;
  assign ends_burst = r_valid_i && r_ready_o && r_last_i;

  always_ff @(posedge clk_i) begin
    if (r_valid_i && r_ready_o) begin
      /* verilator lint_off WIDTH */  // One bit more than the index needs, for a line of one beat.
      line_q[beat_q] <= r_data_i;
      /* verilator lint_on WIDTH */
      beat_q <= r_last_i ? '0 : beat_q + 1'b1;
      line_owner_q <= owner;
    end
    line_complete_q <= ends_burst;
    if (!rst_ni) {beat_q, line_complete_q} <= '0;
  end

  for (genvar i = 0; i < Readers; i++) begin : g_reader
    logic room;
    assign asking[i] = request_valid_i[i] && room;
    assign request_ready_o[i] = granted[i];
    stream_queue #(read_reply_t, ReaderDepths[i]) u_replies (
        .clk_i, .rst_ni,
        .room_o(room), .claim_i(granted[i]),
        .push_i(line_complete_q && line_owner_q == i), .item_i(line_q),
        .valid_o(reply_valid_o[i]), .ready_i(reply_ready_i[i]), .item_o(reply_o[i])
    );
  end
endmodule
