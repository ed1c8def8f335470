// Passes on the tokens, and the quads that wrote something. A quad claims its place before that
// is known, so the others are dropped between two queues. One a cycle.
module write_log
  import rastrum_pkg::*;
#(
    parameter int Depth = 2
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    output logic        room_o,
    input  logic        claim_i,
    input  logic        push_i,
    input  pixel_quad_t item_i,
    output logic        valid_o,
    input  logic        ready_i,
    output pixel_quad_t item_o
);
  /*verilator inline_module*/
  logic result_valid, matters, room, forwards;
  pixel_quad_t result;

  assign matters  = result.token != TokenData || result.written != 0;
  assign forwards = result_valid && matters && room;

  stream_queue #(
      .item_t(pixel_quad_t),
      .Depth (RopStageQuads)
  ) u_results (
      .valid_o(result_valid),
      .ready_i(room || !matters),
      .item_o (result),
      .*
  );

  fifo #(
      .item_t(pixel_quad_t),
      .Depth (Depth)
  ) u_writes (
      .room_o (room),
      .push_i (forwards),
      .item_i (result),
      .*
  );
endmodule
