// Opens each draw, and passes on the quads that are not tested early, once those of the early
// draws before it have left. A cycle to open a draw, then a quad a cycle. The outputs depend
// combinationally on the valids and on survivor_room_i.
module depth_router
  import rastrum_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   state_valid_i,
    output logic   state_ready_o,     // The state goes to the intake.
    input  logic   late_i,
    input  logic   has_target_i,
    output token_e draw_token_o,
    input  logic   quads_valid_i,
    input  token_e quad_token_i,
    input  logic   survivor_room_i,
    output logic   passes_o,
    input  logic   draw_over_i,
    input  logic   early_draw_over_i
);
  /*verilator inline_module*/
  localparam int CountBits = $clog2(RopDraws + 1);

  logic passing_q, untested_q, opens, early;
  logic [CountBits-1:0] draws_q, early_draws_q;

  assign early = has_target_i && !late_i;
  assign opens = !passing_q && state_valid_i && draws_q != CountBits'(RopDraws);
  assign passes_o = passing_q && early_draws_q == 0 && quads_valid_i && survivor_room_i;
  // Only `quads` tells a draw without tests from a barrier, so its state waits for that token.
  assign draw_token_o = passing_q ? quad_token_i : TokenData;
  assign state_ready_o = opens ? has_target_i || late_i :
      passes_o && untested_q && quad_token_i != TokenData;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {passing_q, draws_q, early_draws_q} <= '0;
    end else begin
      if (opens) {passing_q, untested_q} <= {!early, !late_i};
      else if (passes_o && quad_token_i != TokenData) passing_q <= 1'b0;
      if (opens || draw_over_i) begin
        draws_q <= draws_q + CountBits'(opens) - CountBits'(draw_over_i);
        early_draws_q <= early_draws_q + CountBits'(opens && early) - CountBits'(early_draw_over_i);
      end
    end
  end
endmodule
