// Joins each quad with its shaded beats, and applies discard, alpha-to-coverage and the alpha test.
// A cycle to open a draw, then one beat a cycle. The readies, pushes, claims and quad_o depend
// combinationally on the inputs.
module quad_intake
  import rastrum_pkg::*;
  import float_pkg::*;
  import color_format_pkg::*;
  import rop_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           state_valid_i,
    output logic           state_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // The issuer uses the rest, and no output closes a warp.
    input  rop_state_t     state_i,
    input  quad_beat_t     colors_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic           colors_valid_i,
    output logic           colors_ready_o,
    input  logic           fragments_valid_i,
    output logic           fragments_ready_o,
    input  fragment_quad_t fragments_i,
    input  logic           draw_room_i,
    output logic           opened_o,  // state_i is still that of the draw.
    output draw_plan_t     plan_o,
    input  logic           room_i,  // For a colour, a quad and a shaded quad.
    output logic           color_push_o,
    output logic           quad_push_o,
    output waiting_quad_t  quad_o,
    output logic           shaded_claim_o,
    output logic           shaded_push_o,
    output fragment_quad_t shaded_o
);
  logic open_q, is_token;
  logic [4:0] beat_q;
  logic [MaxColorTargets-1:0] needed_beats_q;
  logic [31:0] samples_q, coverage_q, coverage;

  // The first pixel's bits of a coverage.
  function automatic logic [31:0] first_samples(logic [3:0] count);
    return 32'h1111_1111 & 32'(~(~64'b0 << {count, 2'b0}));
  endfunction

  function automatic logic [31:0] covered_by(float_t alpha, logic [1:0] samples_log2,
                                             logic [1:0] lane);
    /*verilator no_inline_task*/
    int quarters;
    quarters = float_to_fixed(float_saturate(alpha), 32'(samples_log2) + 2);
    return first_samples(4'((quarters + 32'(dither_rank(lane))) >> 2)) << lane;
  endfunction

  // A NaN is both less and greater, and passes only if both do.
  function automatic logic passes(compare_e compare, logic unclamped, float_t alpha,
                                  float_t threshold);
    /*verilator no_inline_task*/
    int left, right;
    if (unclamped && (float_is_nan(alpha) || float_is_nan(threshold))) begin
      return compare[0] && compare[2];
    end
    left  = unclamped ? float_rank(alpha) : float_saturate(alpha);
    right = unclamped ? float_rank(threshold) : float_saturate(threshold);
    return (compare & {left > right, left == right, left < right}) != 0;
  endfunction

  assign is_token = fragments_i.token != TokenData;
  assign colors_ready_o = open_q && fragments_valid_i && colors_valid_i && room_i;
  assign fragments_ready_o = colors_ready_o && (is_token || beat_q + 5'd1 >= state_i.output_count);
  assign state_ready_o = fragments_ready_o && is_token;

  always_comb begin
    coverage = coverage_q;
    if (open_q && colors_valid_i && beat_q == 0) begin
      coverage = fragments_i.coverage & {MaxSamples{colors_i.lanes}} & samples_q;
      if (state_i.alpha_to_coverage) begin
        for (int i = 0; i < 4; i++) begin
          coverage &= ~(32'h1111_1111 << i) |
              covered_by(colors_i.value[3][i], state_i.samples_log2, 2'(i));
        end
      end
      if (state_i.alpha_compare != CompareAlways) begin
        for (int i = 0; i < 4; i++) begin
          if (!passes(state_i.alpha_compare, state_i.unclamped_alpha,
                      state_i.alpha_to_one ? FloatOne : colors_i.value[3][i],
                      state_i.alpha_reference)) begin
            coverage &= ~(32'h1111_1111 << i);
          end
        end
      end
    end
  end

  assign color_push_o = colors_ready_o && !is_token && coverage != 0 &&
      1'(needed_beats_q >> beat_q);
  assign quad_push_o = fragments_ready_o && (is_token || coverage != 0);
  assign shaded_claim_o = quad_push_o && (is_token || plan_o.late);
  assign quad_o = '{
          token: fragments_i.token,
          layer: fragments_i.layer,
          y: fragments_i.y,
          x: fragments_i.x,
          coverage: coverage,
          primitive_id: fragments_i.primitive_id
      };

  task automatic open_draw();
    logic dual_source, broadcast;
    logic [MaxColorTargets-1:0] targets;
    dual_source = state_i.dual_source && state_i.output_count > 1;
    broadcast = state_i.broadcast && !dual_source;
    targets = 0;
    for (int i = 0; i < MaxColorTargets; i++) begin
      if (state_i.targets[i].format != FormatNone &&
          (i == 0 || broadcast || !dual_source && state_i.output_count > 5'(i))) begin
        targets[i] = written_channels(color_fields(state_i.targets[i].format, state_i.rules[i].order),
                                      state_i.rules[i].order, state_i.rules[i].mask) != 0;
      end
    end
    plan_o <= '{
        late: state_i.late_tests,
        broadcast: broadcast,
        dual_source: dual_source,
        targets: targets
    };
    needed_beats_q <= targets == 0 ? 0 : dual_source ? 'b11 : broadcast ? 'b1 : targets;
    samples_q <= 32'(~(~64'b0 << (4 << state_i.samples_log2)));
  endtask

  always_ff @(posedge clk_i) begin
    opened_o <= 1'b0;
    shaded_push_o <= rst_ni && shaded_claim_o;
    if (shaded_claim_o) begin
      shaded_o <= fragments_i;
      if (!is_token) shaded_o.coverage <= coverage;
      if (!is_token && state_i.shader_depth) begin
        shaded_o.depth <= colors_i.value[0];
        {shaded_o.depth_per_x, shaded_o.depth_per_y} <= '0;
      end
    end
    if (!rst_ni) begin
      {open_q, beat_q} <= '0;
    end else if (colors_ready_o) begin
      BeatsFollowQuads_A : assert (colors_i.token == fragments_i.token);
      open_q <= !is_token;
      coverage_q <= coverage;
      beat_q <= fragments_ready_o ? '0 : beat_q + 1'b1;
    end else if (!open_q && state_valid_i && draw_room_i) begin
      open_draw();
      {open_q, opened_o} <= '1;
    end
  end
endmodule
