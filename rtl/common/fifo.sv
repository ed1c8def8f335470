// A stream_queue for a producer that finishes each item in the cycle in which it starts it.
module fifo #(
    parameter type item_t = logic,
    parameter int  Depth  = 2
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    output logic  room_o,
    input  logic  push_i,
    input  item_t item_i,
    output logic  valid_o,
    input  logic  ready_i,
    output item_t item_o
);
  /*verilator inline_module*/
  stream_queue #(item_t, Depth) u_queue (
      .claim_i(push_i),
      .*
  );
endmodule
