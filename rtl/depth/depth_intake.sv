// Splits the quads of each draw, from `quads` or from `shaded`, into samples, and finds their
// depths in the target's encoding. A cycle to open a draw, then a sample a cycle. A sample that
// starts in cycle t is `nearing` in t + 2 and `coded` in t + 3. The readies and start_o depend
// combinationally on the valids and on room_i.
module depth_intake
  import rastrum_pkg::*;
  import float_pkg::*;
  import pixel_cache_pkg::*;
  import depth_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           draw_valid_i,
    input  token_e draw_token_i,  // Of a draw without tests, which is over when it arrives.
    /* verilator lint_off UNUSEDSIGNAL */  // Only what gives a sample's place and depth.
    input  depth_stencil_state_t draw_i,
    input  raster_quad_t   quads_i,
    input  fragment_quad_t shaded_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic           opens_o,
    input  logic           draw_over_i,      // Its token has passed all that needs its state.
    input  logic           quads_valid_i,
    output logic           quads_ready_o,
    input  logic           shaded_valid_i,
    output logic           shaded_ready_o,
    input  logic           room_i,
    output logic           start_o,
    output logic           starts_quad_o,
    output logic           nearing_valid_o,
    output quad_sample_t   nearing_o,
    output logic           coded_valid_o,
    output quad_sample_t   coded_o,
    output quad_words_t    codes_o
);
  /*verilator inline_module*/
  localparam int OwedBits = $clog2(DepthDraws + 1);

  typedef enum logic [1:0] {
    Closed,
    Open,
    Draining
  } phase_e;

  phase_e phase_q;
  logic [OwedBits-1:0] owed_q;  // Tokens on `shaded` of draws that are over here.
  logic [31:0] done_q, left, chosen;  // Coverage of the present quad.
  logic [2:0] sample;
  logic late, early, owes, ends_quad, started_q;
  token_e token;
  quad_sample_t started_sample_q;
  quad_words_t centres_q, depths_q;
  float_t offset_q;

  assign late  = draw_i.late;
  assign early = !late && draw_token_i == TokenData;

  always_comb begin
    {opens_o, owes, start_o, starts_quad_o, quads_ready_o, shaded_ready_o, ends_quad} = '0;
    {left, chosen, sample} = '0;
    token = draw_token_i;
    if (phase_q == Closed && draw_valid_i) begin
      // A barrier leaves no earlier token behind.
      owes = late || draw_token_i == TokenBarrier ? owed_q != 0 : owed_q == OwedBits'(DepthDraws);
      opens_o = !owes;
      shaded_ready_o = owes && shaded_valid_i;
    end else if (phase_q == Open && room_i &&
                 (late ? shaded_valid_i : !early || quads_valid_i)) begin
      start_o = 1'b1;
      if (late) {token, left} = {shaded_i.token, shaded_i.coverage & ~done_q};
      else if (early) {token, left} = {quads_i.token, quads_i.coverage & ~done_q};
      if (left[3:0] == 0) begin
        for (int i = MaxSamples - 1; i > 0; i--) if (left[4*i+:4] != 0) sample = 3'(i);
      end
      chosen = left & 32'hf << {sample, 2'b0};
      ends_quad = left == chosen;
      starts_quad_o = token == TokenData && done_q == 0;
      {shaded_ready_o, quads_ready_o} = {late && ends_quad, early && ends_quad};
    end
  end

  function automatic float_t from_centre(logic [3:0] sixteenths);
    return float_from_fixed(32'(sixteenths) - 8, 4);
  endfunction

  // Floats in [0, 1] sort as their bits do.
  function automatic float_t clamped(float_t depth, float_t least, float_t most);
    float_t raised;
    raised = float_saturate(depth);
    if (raised < least) raised = least;
    return raised > most ? most : raised;
  endfunction

  task automatic start_sample();
    logic [12:0] layer;
    float_t per_x, per_y;
    if (late) begin
      {layer, per_x, per_y} = {shaded_i.layer, shaded_i.depth_per_x, shaded_i.depth_per_y};
      centres_q <= shaded_i.depth;
      {started_sample_q.x, started_sample_q.y} <= {shaded_i.x, shaded_i.y};
      started_sample_q.front <= shaded_i.front;
    end else begin
      {layer, per_x, per_y} = {quads_i.layer, quads_i.depth_per_x, quads_i.depth_per_y};
      centres_q <= quads_i.depth;
      {started_sample_q.x, started_sample_q.y} <= {quads_i.x, quads_i.y};
      started_sample_q.front <= quads_i.front;
    end
    started_sample_q.token <= token;
    started_sample_q.pixels <= left[4*sample+:4];
    started_sample_q.place <= {
      early, ends_quad, sample, (16'(layer) << draw_i.samples.count_log2) + 16'(sample)
    };
    if (draw_i.samples.count_log2 != 0) begin
      per_x = float_multiply(per_x, from_centre(draw_i.samples.x[sample]));
      per_y = float_multiply(per_y, from_centre(draw_i.samples.y[sample]));
      offset_q <= float_add(per_x, per_y);
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (nearing_valid_o) begin
      coded_o <= nearing_o;
      if (draw_i.target.format == FormatZ24s8 || draw_i.target.format == FormatZ16) begin
        automatic int bits = draw_i.target.format == FormatZ16 ? 16 : 24;
        for (int i = 0; i < 4; i++) begin
          codes_o[i] <= 32'(float_to_unorm(depths_q[i], bits));
        end
      end else begin
        codes_o <= depths_q;
      end
    end
    if (started_q) begin
      automatic float_t least = float_saturate(draw_i.depth_min);
      automatic float_t most = float_saturate(draw_i.depth_max);
      nearing_o <= started_sample_q;
      for (int i = 0; i < 4; i++) begin
        automatic float_t depth = centres_q[i];
        if (draw_i.samples.count_log2 != 0) begin
          depth = float_add(depth, offset_q);
        end
        depths_q[i] <= clamped(depth, least, most);
      end
    end
    {coded_valid_o, nearing_valid_o, started_q} <= {nearing_valid_o, started_q, start_o};

    if (start_o) begin
      start_sample();
      done_q <= ends_quad ? '0 : done_q | chosen;
      if (token != TokenData) begin
        phase_q <= Draining;
        if (!late) owed_q <= owed_q + 1'b1;
      end
    end else if (shaded_ready_o) begin
      EarlyDrawsSendOnlyTokens_A : assert (!rst_ni || shaded_i.token != TokenData);
      owed_q <= owed_q - 1'b1;
    end else if (opens_o) begin
      phase_q <= Open;
    end else if (draw_over_i) begin
      phase_q <= Closed;
    end

    if (!rst_ni) begin
      {coded_valid_o, nearing_valid_o, started_q, owed_q, done_q} <= '0;
      phase_q <= Closed;
    end
  end
endmodule
