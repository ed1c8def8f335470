// BC1 to BC5. The first stage turns half a block into ramps, and the second evaluates them, for BC7
// too. `texel` is 4 y + x.
package texel_s3tc_pkg;
  // The value `step / steps` of the way between two ends. Signed ends are raised by 127.
  typedef struct packed {
    logic [7:0] steps;  // 5, 6, 7 or 64.
    logic [7:0] step;
    logic [7:0] to;
    logic [7:0] from;
  } ramp_t;

  function automatic ramp_t constant_ramp(logic [7:0] value);
    return {8'd5, 8'd0, value, value};
  endfunction

  function automatic logic [7:0] widen5(logic [4:0] value);
    return {value, value[4:2]};
  endfunction

  function automatic logic [7:0] widen6(logic [5:0] value);
    return {value, value[5:4]};
  endfunction

  // The colours of BC1 to BC3. Only BC1 has the mode with three colours and transparent black.
  function automatic void select_bc_color(logic [63:0] block, logic [3:0] texel, logic is_bc1,
                                          output ramp_t red, output ramp_t green,
                                          output ramp_t blue, output logic is_hole);
    logic three;
    logic [1:0] code;
    logic [7:0] step;
    logic [31:0] ends;
    three = is_bc1 && block[15:0] <= block[31:16];
    code = block[{1'b1, texel, 1'b0}+:2];
    step = 8'((three ? 32'h00_03_06_00 : 32'h04_02_06_00) >> {code, 3'b0});
    is_hole = three && code == 3;
    ends = is_hole ? 0 : block[31:0];
    red = {8'd6, step, widen5(ends[31:27]), widen5(ends[15:11])};
    green = {8'd6, step, widen6(ends[26:21]), widen6(ends[10:5])};
    blue = {8'd6, step, widen5(ends[20:16]), widen5(ends[4:0])};
  endfunction

  function automatic ramp_t select_bc2_alpha(logic [63:0] block, logic [3:0] texel);
    return constant_ramp({2{block[{texel, 2'b0}+:4]}});
  endfunction

  // A channel of BC4 or BC5, or the alpha of BC3.
  function automatic ramp_t select_bc4(logic [63:0] block, logic [3:0] texel, logic is_signed);
    /*verilator no_inline_task*/
    logic [7:0] code, steps, from, to;
    code = 8'(block[16+3*texel+:3]);
    from = block[7:0] ^ {is_signed, 7'b0};
    to = block[15:8] ^ {is_signed, 7'b0};
    steps = from > to ? 7 : 5;
    if (code > steps) return constant_ramp(code[0] ? {7'h7f, !is_signed} : 0);
    // -128 counts as -127.
    from -= 8'(is_signed && from != 0);
    to -= 8'(is_signed && to != 0);
    return {steps, code == 1 ? steps : code - 8'(code != 0), to, from};
  endfunction

  function automatic int ramp_sum(ramp_t ramp);
    return 32'(ramp.from) * 32'(8'(ramp.steps - ramp.step)) + 32'(ramp.to) * 32'(ramp.step);
  endfunction

  // BC7 rounds, and the others truncate.
  function automatic logic [7:0] ramp_to_8_bits(ramp_t ramp);
    int sum;
    logic [13:0] reciprocal;
    sum = ramp_sum(ramp);
    if (ramp.steps == 64) return 8'((sum + 32) >> 6);
    reciprocal = 14'(ramp.steps == 6 ? 65536 / 6 : ramp.steps == 7 ? 65536 / 7 : 65536 / 5) + 1;
    return 8'(32'(sum[10:0]) * 32'(reciprocal) >> 16);
  endfunction

  // The exact value, rounded to a UNORM or SNORM.
  function automatic logic [15:0] ramp_to_16_bits(ramp_t ramp, logic is_signed);
    logic signed [11:0] sum;
    int scale;
    sum = 12'(ramp_sum(ramp) - (is_signed ? 127 * 32'(ramp.steps) : 0));
    // 2^16 × 32767 / (127 × steps), or 2^16 × 65535 / (255 × steps).
    if (is_signed) scale = ramp.steps == 7 ? 2415543 : 3381761;
    else scale = ramp.steps == 7 ? 2406107 : 3368550;
    return 16'((32'(sum) * scale + 'h8000) >> 16);
  endfunction
endpackage
