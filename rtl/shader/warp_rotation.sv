// Decides which warp runs next, by a rule that does not depend on time: the draw's next warp while
// fewer are alive than LiveWarps, the draw's own limit and local memory allow, or else the one that
// has waited longest. A token or an empty warp passes once none is alive. Each choice is
// combinational, on idle_i.
module warp_rotation
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         idle_i,
    input  logic         draw_valid_i,
    input  logic   [4:0] live_warp_limit_i,
    input  local_count_t local_words_i,
    input  logic         loaded_valid_i,
    input  logic         loaded_has_quads_i,
    input  logic         sender_busy_i,
    input  logic         fetch_arrived_i,
    input  logic         ended_i,
    input  logic         park_i,
    input  parked_warp_t parked_i,
    output logic         admits_o,
    output logic         passes_o,
    output logic         resumes_o,
    output parked_warp_t resumed_o,
    output slot_t        oldest_o
);
  /*verilator inline_module*/
  localparam int LiveBits = $clog2(LiveWarps + 1);
  localparam int ArrivedBits = $clog2(LiveWarps * MaxClauseFetches + 1);

  logic [LiveBits-1:0] live_q;
  // Fetches arrive in the order of the rotation, so a count says if the first warp has its own.
  logic [ArrivedBits-1:0] arrived_q;
  logic parked_valid, unused_room;

  always_comb begin
    {admits_o, passes_o, resumes_o} = '0;
    if (idle_i && draw_valid_i) begin
      if (live_q != 0 && (live_q == LiveBits'(LiveWarps) || 5'(live_q) == live_warp_limit_i
          || (32'(live_q) + 1) * 32'(local_words_i) > ShaderLocalWords
          || loaded_valid_i && !loaded_has_quads_i)) begin
        resumes_o = parked_valid && arrived_q >= ArrivedBits'(resumed_o.fetches);
      end else if (loaded_valid_i) begin
        admits_o = loaded_has_quads_i;
        passes_o = !admits_o && !sender_busy_i;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (admits_o) live_q <= live_q + 1'b1;
    if (ended_i) live_q <= live_q - 1'b1;
    if (ended_i || passes_o) oldest_o <= next_slot(oldest_o);
    arrived_q <= arrived_q + ArrivedBits'(fetch_arrived_i)
        - (resumes_o ? ArrivedBits'(resumed_o.fetches) : '0);
    if (!rst_ni) {live_q, arrived_q, oldest_o} <= '0;
  end

  fifo #(
      .item_t(parked_warp_t),
      .Depth (LiveWarps)
  ) u_parked (
      .clk_i,
      .rst_ni,
      .room_o (unused_room),
      .push_i (park_i),
      .item_i (parked_i),
      .valid_o(parked_valid),
      .ready_i(resumes_o),
      .item_o (resumed_o)
  );
endmodule
