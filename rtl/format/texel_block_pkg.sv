// One texel from a compressed block, as r8g8b8a8. A block is little-endian, and `texel` is 4 y + x.
package texel_block_pkg;
  // Truncates. For dividends below 2048 and constant divisors below 8.
  function automatic logic [7:0] divide(int dividend, int divisor);
    return 8'((dividend * (65536 / divisor + 1)) >> 16);
  endfunction

  function automatic int widen5(logic [4:0] value);
    return 32'({value, value[4:2]});
  endfunction

  function automatic int widen6(logic [5:0] value);
    return 32'({value, value[5:4]});
  endfunction

  // The colour block of BC1 to BC3. Only BC1 has the mode with three colours and transparent black.
  function automatic logic [31:0] decode_bc_color(logic [63:0] block, logic [3:0] texel,
                                                  logic is_bc1);
    /*verilator no_inline_task*/
    logic three;
    logic [3:0] nibble;
    int first, second;
    three = is_bc1 && block[15:0] <= block[31:16];
    nibble = {block[{1'b1, texel, 1'b0}+:2], 2'b0};
    // The sixths of each end, a nibble for each code.
    first = (three ? 'h0306 : 'h2406) >> nibble & 7;
    second = (three ? 'h0360 : 'h4260) >> nibble & 7;
    return {
      {8{first + second != 0}},
      divide(first * widen5(block[4:0]) + second * widen5(block[20:16]), 6),
      divide(first * widen6(block[10:5]) + second * widen6(block[26:21]), 6),
      divide(first * widen5(block[15:11]) + second * widen5(block[31:27]), 6)
    };
  endfunction

  function automatic logic [7:0] decode_bc2_alpha(logic [63:0] block, logic [3:0] texel);
    return {2{block[{texel, 2'b0}+:4]}};
  endfunction

  function automatic logic [7:0] decode_bc3_alpha(logic [63:0] block, logic [3:0] texel);
    /*verilator no_inline_task*/
    int code, first, second;
    code   = 32'(block[16+3*texel+:3]);
    first  = 32'(block[7:0]);
    second = 32'(block[15:8]);
    if (code < 2) return 8'(code == 0 ? first : second);
    if (first > second) return divide(first * (8 - code) + second * (code - 1), 7);
    return code < 6 ? divide(first * (6 - code) + second * (code - 1), 5) : {8{code[0]}};
  endfunction

  function automatic logic [7:0] etc1_channel(logic [7:0] colors, logic differential,
                                              logic second_half, int modifier);
    int value;
    logic [4:0] delta;
    delta = second_half ? {{2{colors[2]}}, colors[2:0]} : '0;
    if (differential) value = widen5(colors[7:3] + delta);
    else value = 32'({2{second_half ? colors[3:0] : colors[7:4]}});
    value += modifier;
    return value < 0 ? 0 : value > 255 ? 255 : 8'(value);
  endfunction

  function automatic logic [31:0] decode_etc1(logic [63:0] block, logic [3:0] texel);
    /*verilator no_inline_task*/
    logic second_half;
    logic [3:0] bit_index;
    logic [7:0][7:0] sizes;
    int modifier;
    second_half = block[24] ? texel[3] : texel[1];
    // The codes go by columns, in two big-endian planes.
    bit_index = {texel[1:0], texel[3:2]} ^ 4'd8;
    sizes = block[{2'b11, bit_index}] ? {8'd183, 8'd106, 8'd80, 8'd60, 8'd42, 8'd29, 8'd17, 8'd8}
                                      : {8'd47, 8'd33, 8'd24, 8'd18, 8'd13, 8'd9, 8'd5, 8'd2};
    modifier = second_half ? 32'(sizes[block[28:26]]) : 32'(sizes[block[31:29]]);
    if (block[{2'b10, bit_index}]) modifier = -modifier;
    return {
      8'hff,
      etc1_channel(block[23:16], block[25], second_half, modifier),
      etc1_channel(block[15:8], block[25], second_half, modifier),
      etc1_channel(block[7:0], block[25], second_half, modifier)
    };
  endfunction
endpackage
