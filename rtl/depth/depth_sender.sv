// Gathers the results of each quad's samples, and sends what is left of it as a survivor or a
// verdict. A result a cycle, when the outputs that it needs have room. The pushes and readies
// depend combinationally on result_valid_i and the rooms.
module depth_sender
  import rastrum_pkg::*;
  import depth_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 result_valid_i,
    output logic                 result_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // The rest goes straight to the outputs.
    input  depth_result_t        result_i,
    input  raster_quad_t         quad_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                 quad_ready_o,
    input  logic                 flushed_valid_i,
    output logic                 flushed_ready_o,
    output logic          [31:0] coverage_o,
    input  logic                 survivor_room_i,
    output logic                 survivor_push_o,
    input  logic                 verdict_room_i,
    output logic                 verdict_push_o,
    input  logic                 write_room_i,
    output logic                 write_push_o,
    output logic                 draw_over_o,
    output counter_t             early_quads_count_o,
    output counter_t             early_culled_count_o,
    output counter_t             late_quads_count_o
);
  /*verilator inline_module*/
  logic [31:0] gathered_q;
  logic is_token, early, survives, judged, writes;

  always_comb begin
    {result_ready_o, quad_ready_o, flushed_ready_o, draw_over_o, coverage_o} = '0;
    {survivor_push_o, verdict_push_o, write_push_o, is_token, early, survives, judged, writes} = '0;
    if (result_valid_i) begin
      is_token = result_i.token != TokenData;
      early = result_i.place.early;
      coverage_o = gathered_q | 32'(result_i.passed) << {result_i.place.sample, 2'b0};
      survives = early && result_i.place.ends_quad && (is_token || coverage_o != 0 || quad_i.last);
      judged = is_token || !early && result_i.place.ends_quad;
      writes = is_token || result_i.written != 0;
      if ((survivor_room_i || !survives) && (verdict_room_i || !judged) &&
          (write_room_i || !writes) && (flushed_valid_i || result_i.token != TokenBarrier)) begin
        {result_ready_o, draw_over_o} = {1'b1, is_token};
        {survivor_push_o, verdict_push_o, write_push_o} = {survives, judged, writes};
        quad_ready_o = !is_token && result_i.place.ends_quad;
        flushed_ready_o = result_i.token == TokenBarrier;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      gathered_q <= '0;
      early_quads_count_o <= '0;
      early_culled_count_o <= '0;
      late_quads_count_o <= '0;
    end else if (result_ready_o) begin
      gathered_q <= result_i.place.ends_quad ? '0 : coverage_o;
      if (quad_ready_o && !early) begin
        late_quads_count_o <= late_quads_count_o + 1'b1;
      end else if (quad_ready_o && quad_i.coverage != 0) begin
        early_quads_count_o <= early_quads_count_o + 1'b1;
        if (coverage_o == 0) early_culled_count_o <= early_culled_count_o + 1'b1;
      end
    end
  end
endmodule
