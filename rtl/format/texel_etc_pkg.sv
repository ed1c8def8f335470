// ETC2 and EAC. The first stage finds each channel's base and offset, and the second adds and
// clamps them. `texel` is 4 y + x. Bits are numbered as in the specification, in a big-endian half
// block.
package texel_etc_pkg;
  import block_tables_pkg::*;
  import texel_s3tc_pkg::widen5;
  import texel_s3tc_pkg::widen6;

  typedef struct packed {
    logic signed [15:0] offset;
    logic signed [15:0] base;
  } sum_t;

  function automatic logic [63:0] big_endian(logic [63:0] stored);
    logic [63:0] value;
    value = (stored & 64'h00ff_00ff_00ff_00ff) << 8 | stored >> 8 & 64'h00ff_00ff_00ff_00ff;
    return {value[15:0], value[31:16], value[47:32], value[63:48]};
  endfunction

  // The second base colour of the differential mode; the top bit is its overflow.
  function automatic logic [5:0] summed(logic [7:0] colors);
    return {1'b0, colors[7:3]} + {{3{colors[2]}}, colors[2:0]};
  endfunction

  function automatic logic [7:0] half_base(logic [7:0] colors, logic differential, logic second);
    if (differential) return widen5(second ? 5'(summed(colors)) : colors[7:3]);
    return {2{second ? colors[3:0] : colors[7:4]}};
  endfunction

  function automatic sum_t planar(logic [7:0] origin, logic [7:0] across, logic [7:0] down,
                                  logic [3:0] texel);
    logic signed [11:0] quarters;
    quarters = 12'(texel[1:0]) * (12'(across) - 12'(origin))
        + 12'(texel[3:2]) * (12'(down) - 12'(origin)) + 12'd2;
    return {16'(quarters) >>> 2, 16'(origin)};
  endfunction

  function automatic logic [7:0] widen7(logic [6:0] value);
    return {value, value[6]};
  endfunction

  // With `punch_through`, the bit that would choose the differential mode says whether the block is
  // opaque.
  function automatic void select_etc2_color(logic [63:0] stored, logic [3:0] texel,
                                            logic punch_through, output sum_t red,
                                            output sum_t green, output sum_t blue,
                                            output logic is_hole);
    logic [63:0] block;
    logic [ 1:0] index;
    logic [ 2:0] overflows;  // Red is on the left, and takes precedence.
    logic [23:0] base;
    logic [15:0] offset;
    logic differential, has_holes, negative;
    block = big_endian(stored);
    index = {block[{2'b01, texel[1:0], texel[3:2]}], block[{2'b00, texel[1:0], texel[3:2]}]};
    differential = punch_through || block[33];
    has_holes = punch_through && !block[33];
    overflows = {summed(block[63:56]) > 31, summed(block[55:48]) > 31, summed(block[47:40]) > 31};
    if (!differential) overflows = 0;
    if (overflows == 3'b001) begin
      is_hole = 1'b0;
      red = planar(widen6(block[62:57]), widen6({block[38:34], block[32]}), widen6(block[18:13]),
                   texel);
      green = planar(widen7({block[56], block[54:49]}), widen7(block[31:25]), widen7(block[12:6]),
                     texel);
      blue = planar(widen6({block[48], block[44:43], block[41:39]}), widen6(block[24:19]),
                    widen6(block[5:0]), texel);
    end else begin
      if (overflows != 0) begin
        logic [11:0] first, color;
        logic [2:0] distance;
        if (overflows[2]) begin  // T
          color = index == 0 ? {block[60:59], block[57:48]} : block[47:36];
          distance = {block[35:34], block[32]};
          negative = index[1];
        end else begin  // H
          first = {block[62:56], block[52:51], block[49:47]};
          color = index[1] ? block[46:35] : first;
          distance = {block[34], block[32], first >= block[46:35]};
          negative = index[0];
        end
        base   = {{2{color[11:8]}}, {2{color[7:4]}}, {2{color[3:0]}}};
        offset = overflows[2] && !index[0] ? 0 : 16'(EtcDistances[{1'b0, distance}]);
      end else begin
        logic second;
        second = block[32] ? texel[3] : texel[1];
        base = {
          half_base(block[63:56], differential, second),
          half_base(block[55:48], differential, second),
          half_base(block[47:40], differential, second)
        };
        offset = 16'(EtcModifiers[{second ? block[36:34] : block[39:37], index[0]}]);
        if (has_holes && !index[0]) offset = 0;
        negative = index[1];
      end
      if (negative) offset = -offset;
      is_hole = has_holes && index == 2;
      red = is_hole ? 0 : {offset, 16'(base[23:16])};
      green = is_hole ? 0 : {offset, 16'(base[15:8])};
      blue = is_hole ? 0 : {offset, 16'(base[7:0])};
    end
  endfunction

  // A channel of 11 bits, or else the alpha of ETC2.
  function automatic sum_t select_eac(logic [63:0] stored, logic [3:0] texel, logic is_wide,
                                      logic is_signed);
    /*verilator no_inline_task*/
    logic [63:0] block;
    logic [ 2:0] code;
    logic [15:0] modifier, base;
    logic [6:0] multiplier;
    block = big_endian(stored);
    code = block[45-3*{texel[1:0], texel[3:2]}+:3];
    modifier = 16'(EacModifiers[{code[1:0], block[51:48]}]) ^ {16{!code[2]}};
    multiplier = is_wide ? {block[55:52], 2'b0, block[55:52] == 0} : 7'(block[55:52]);
    if (!is_wide) base = 16'(block[63:56]);
    else if (!is_signed) base = 16'({block[63:56], 3'd4});
    else base = {{5{block[63]}}, block[63:57], block[56] || block[63:56] == 8'h80, 3'd0};
    return {modifier * 16'(multiplier), base};
  endfunction

  function automatic logic [7:0] sum_to_8_bits(sum_t sum);
    logic [15:0] value;
    value = sum.base + sum.offset;
    return value[15] ? 0 : value > 255 ? 255 : value[7:0];
  endfunction

  // Clamps to 11 bits, and widens to a UNORM or SNORM.
  function automatic logic [15:0] sum_to_16_bits(sum_t sum, logic is_signed);
    logic [15:0] value, size;
    value = sum.base + sum.offset;
    if (!is_signed) return value[15] ? 0 : value > 2047 ? 16'hffff : {value[10:0], value[10:6]};
    size = value[15] ? -value : value;
    size = size > 1023 ? 16'h7fff : {1'b0, size[9:0], size[9:5]};
    return value[15] ? -size : size;
  endfunction
endpackage
