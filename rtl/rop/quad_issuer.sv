// Turns each quad into an access for each of its targets and covered samples.
// One step a cycle, in two stages that never stall: choose and decode the target, then convert the
// colours and find the line. The readies and claim_o depend combinationally on the inputs.
module quad_issuer
  import rastrum_pkg::*;
  import float_pkg::*;
  import pixel_cache_pkg::*;
  import color_format_pkg::*;
  import blend_pkg::*;
  import rop_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    // A quad's draw and colours are offered no later than it is.
    /* verilator lint_off UNUSEDSIGNAL */  // The intake uses the rest.
    input  rop_state_t           state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  draw_plan_t           plan_i,
    output logic                 draw_ready_o,
    input  quad_color_t          color_i,
    output logic                 color_ready_o,
    input  logic                 quad_valid_i,
    output logic                 quad_ready_o,
    input  waiting_quad_t        quad_i,
    input  logic                 passed_valid_i,
    output logic                 passed_ready_o,
    input  logic          [31:0] passed_i,
    input  logic                 room_i,
    output logic                 claim_o,
    output logic                 push_o,
    output cache_access_t        access_o,
    output merge_t               merge_o,
    output counter_t             passed_count_o
);
  // Of the quad at the head: what is done, and what is left.
  logic [MaxColorTargets-1:0] done_targets_q, targets;
  logic [MaxSamples-1:0] done_samples_q, samples;
  logic [31:0] coverage, draw_passed_q;
  logic holds_first_q, steps, holds_first, ends_target;

  logic valid_q, decoded_q, reads_q, uses_second_q, has_second_q, alpha_to_one_q;
  logic [2:0] target_index_q;
  logic [3:0] pixels_q;
  token_e token_q;
  target_t target_q;
  target_setup_t setup_q;
  blend_setup_t blend_q;
  quad_place_t place_q;
  quad_color_t color_q, second_q;

  always_comb begin
    {draw_ready_o, color_ready_o, quad_ready_o, passed_ready_o, claim_o} = '0;
    {steps, holds_first, ends_target, coverage, targets, samples} = '0;
    if (quad_valid_i && room_i) begin
      if (quad_i.token != TokenData) begin
        {draw_ready_o, quad_ready_o, claim_o} = '1;
      end else if (passed_valid_i || !plan_i.late) begin
        steps = 1'b1;
        coverage = plan_i.late ? quad_i.coverage & passed_i : quad_i.coverage;
        for (int i = 0; i < MaxSamples; i++) samples[i] = coverage[4*i+:4] != 0;
        samples &= ~done_samples_q;
        targets = plan_i.targets & ~done_targets_q;
        holds_first = plan_i.dual_source && targets != 0 && !holds_first_q;
        ends_target = targets == 0 || !holds_first && (samples & samples - 1'b1) == 0;
        quad_ready_o = ends_target && (targets & targets - 1'b1) == 0;
        passed_ready_o = quad_ready_o && plan_i.late;
        color_ready_o = targets != 0 &&
            (holds_first || ends_target && (quad_ready_o || !plan_i.broadcast));
        claim_o = targets != 0 && samples != 0 && !holds_first;
      end
    end
  end

  function automatic logic [2:0] lowest(logic [7:0] set);
    logic [7:0] first;
    first = set & -set;
    return {(first & 8'hf0) != 0, (first & 8'hcc) != 0, (first & 8'haa) != 0};
  endfunction

  function automatic logic [31:0] prepared(blend_mode_e mode, number_e number, logic [7:0] width,
                                           logic srgb, logic [31:0] value);
    /*verilator no_inline_task*/
    if (mode == BlendModeNone) return encode_channel(number, width, srgb, value);
    if (mode == BlendModeFixed) return 32'(to_unit(value));
    if (number == NumberUnorm) return float_saturate(value);
    if (number == NumberSnorm) return value & FloatSign | float_saturate(float_absolute(value));
    return value;
  endfunction

  task automatic decode_target(logic [2:0] index);
    color_rule_t rule;
    format_e format;
    number_e number;
    color_fields_t fields;
    logic [3:0] written, dithered;
    logic [31:0] bits;
    logic blends, is_small;
    rule = state_i.rules[index];
    format = state_i.targets[index].format;
    number = texel_format_pkg::effective_number(format, rule.number);
    fields = color_fields(format, rule.order);
    written = written_channels(fields, rule.order, rule.mask);
    bits = write_bits(fields, written, 0);
    blends = rule.blend && !rule.has_logic_op && !is_integer(number);
    is_small = format <= FormatB4g4r4a4 && number == NumberUnorm && !rule.srgb;
    for (int i = 0; i < 4; i++) begin
      dithered[i] = rule.dither && is_small && i != 3 && fields[i].width inside {[1 : 7]};
      setup_q.srgb[i] <= texel_format_pkg::is_srgb_field(rule.srgb, fields[i].width, 2'(i));
    end
    target_q <= state_i.targets[index];
    setup_q.wide <= format inside {FormatR16g16b16a16, FormatR32g32, FormatR32g32b32a32};
    {setup_q.has_logic_op, setup_q.logic_op} <= {rule.has_logic_op, rule.logic_op};
    {setup_q.dithered, setup_q.written} <= {dithered, written};
    setup_q.number <= number;
    setup_q.fields <= fields;
    // A dither rounds the sum of a blend, even of one that only passes the source on.
    setup_q.mode <= !blends && dithered == 0 ? BlendModeNone :
        is_small ? BlendModeFixed : BlendModeFloat;
    if (!blends) begin
      rule.blend_color = '{op: BlendOpAdd, source: BlendFactorOne, target: BlendFactorZero};
      rule.blend_alpha = rule.blend_color;
    end
    blend_q.opaque <= rule.opaque || fields[3].width == 0;
    blend_q.color_equation <= rule.blend_color;
    blend_q.alpha_equation <= rule.blend_alpha;
    blend_q.constant <= state_i.blend_constant;
    reads_q <= rule.has_logic_op || uses_target(rule.blend_color) || uses_target(rule.blend_alpha) ||
        bits != {{8{bits[24]}}, {8{bits[16]}}, {8{bits[8]}}, {8{bits[0]}}};
    uses_second_q <= is_second(rule.blend_color.source) || is_second(rule.blend_color.target) ||
        is_second(rule.blend_alpha.source) || is_second(rule.blend_alpha.target);
    has_second_q <= plan_i.dual_source;
    alpha_to_one_q <= state_i.alpha_to_one && !is_integer(number);
  endtask

  function automatic logic [31:0] converted(logic [1:0] channel, logic [31:0] value);
    return prepared(setup_q.mode, setup_q.number, setup_q.fields[channel].width,
                    setup_q.srgb[channel], value);
  endfunction

  function automatic logic [31:0] source(logic [1:0] channel, logic [31:0] value);
    return converted(channel, channel == 3 && alpha_to_one_q ? FloatOne : value);
  endfunction

  task automatic convert();
    access_o <= access_of(target_q, place_q.plane, place_q.x, place_q.y, pixels_q, reads_q, 1'b1);
    if (setup_q.mode == BlendModeFloat) access_o.quad.extra_cycles <= 6'(FloatBlendExtraCycles);
    merge_o.target <= setup_q;
    for (int i = 0; i < 4; i++) begin
      if (pixels_q[i]) begin
        for (int c = 0; c < 4; c++) merge_o.color[c][i] <= source(2'(c), color_q[c][i]);
      end
    end
    if (setup_q.mode != BlendModeNone) begin
      merge_o.blend <= blend_q;
      for (int c = 0; c < 4; c++) merge_o.blend.constant[c] <= converted(2'(c), blend_q.constant[c]);
    end
    if (uses_second_q) begin
      for (int c = 0; c < 4; c++) begin
        for (int i = 0; i < 4; i++) begin
          merge_o.second[c][i] <= source(2'(c), has_second_q ? second_q[c][i] : 0);
        end
      end
    end
  endtask

  always_ff @(posedge clk_i) begin
    push_o <= valid_q;
    if (valid_q) begin
      merge_o.place <= place_q;
      if (token_q == TokenData) convert();
      else access_o <= token_access(token_q);
    end

    valid_q <= claim_o;
    if (draw_ready_o) begin
      token_q <= quad_i.token;
      place_q <= '{primitive_id: draw_passed_q, default: '0};
      {decoded_q, draw_passed_q} <= '0;
    end else if (steps) begin
      automatic logic [2:0] index = lowest(targets);
      automatic logic [2:0] sample = lowest(samples);
      if (holds_first_q) second_q <= color_i;
      else color_q <= color_i;
      if (claim_o) begin
        if (!decoded_q || index != target_index_q) decode_target(index);
        {decoded_q, target_index_q} <= {1'b1, index};
        token_q <= TokenData;
        pixels_q <= coverage[4*sample+:4];
        place_q <= '{
            y: quad_i.y,
            x: quad_i.x,
            plane: 16'(quad_i.layer) << state_i.samples_log2 | 16'(sample),
            primitive_id: quad_i.primitive_id
        };
        done_samples_q <= done_samples_q | samples & -samples;
      end
      if (holds_first) holds_first_q <= 1'b1;
      if (ends_target) begin
        {done_samples_q, holds_first_q} <= '0;
        done_targets_q <= quad_ready_o ? '0 : done_targets_q | targets & -targets;
      end
      if (quad_ready_o) begin
        automatic logic [31:0] passed = $countones(coverage);
        draw_passed_q  <= draw_passed_q + passed;
        passed_count_o <= passed_count_o + counter_t'(passed);
      end
    end

    if (!rst_ni) begin
      {push_o, valid_q, decoded_q, holds_first_q, done_targets_q, done_samples_q} <= '0;
      draw_passed_q  <= '0;
      passed_count_o <= '0;
    end
  end
endmodule
