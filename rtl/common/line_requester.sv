// Asks for a run of consecutive lines, one a cycle from the cycle after `start_i`.
// No output depends combinationally on an input.
module line_requester
  import rastrum_pkg::*;
#(
    parameter int Depth = 2
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    output logic                 idle_o,
    input  logic                 start_i,
    input  logic          [31:0] address_i,
    input  logic          [31:0] size_bytes_i,
    output logic                 read_valid_o,
    input  logic                 read_ready_i,
    output read_request_t        read_o
);
  /*verilator inline_module*/
  localparam logic [31:0] OffsetMask = LineBytes - 1;

  logic room, busy_q;
  logic [31:0] line_q, last_line_q;
  assign idle_o = !busy_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      busy_q <= 1'b0;
    end else if (start_i) begin
      StartsOnlyWhenIdle_A : assert (!busy_q);
      busy_q <= size_bytes_i != 0;
      line_q <= address_i & ~OffsetMask;
      last_line_q <= (address_i + size_bytes_i - 1) & ~OffsetMask;
    end else if (busy_q && room) begin
      busy_q <= line_q != last_line_q;
      line_q <= line_q + LineBytes;
    end
  end

  fifo #(read_request_t, Depth) u_requests (
      .clk_i, .rst_ni,
      .room_o(room), .push_i(busy_q && room), .item_i(line_q),
      .valid_o(read_valid_o), .ready_i(read_ready_i), .item_o(read_o)
  );
endmodule
