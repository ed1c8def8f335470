// BC6H and BC7. The first stage finds a texel's ends and weights, and the second interpolates.
// A block comes in two halves, and `texel` is 4 y + x.
package texel_bptc_pkg;
  import block_tables_pkg::*;
  import texel_s3tc_pkg::ramp_t;
  import texel_s3tc_pkg::constant_ramp;

  // Where a texel lies in its block's partition.
  typedef struct packed {
    logic [1:0] subset;
    logic [1:0] anchors_before;
    logic       is_anchor;
    logic [3:0] texel;
  } partition_place_t;

  // What the channels of a BC6H texel share.
  typedef struct packed {
    logic [4:0] precision;
    logic [6:0] weight;
  } bc6h_blend_t;

  function automatic partition_place_t place_texel(logic [1:0] subsets, logic [5:0] partition,
                                                   logic [3:0] texel);
    logic [ 7:0] entry;
    logic [15:0] anchors;
    logic [31:0] members;
    entry   = {subsets - 2'd1, partition};
    anchors = PartitionAnchors[entry];
    members = PartitionSubsets[entry];
    return {
      members[{texel, 1'b0}+:2],
      2'(texel != 0) + 2'(anchors[7:0] < 8'(texel)) + 2'(anchors[15:8] < 8'(texel)),
      texel == 0 || anchors[7:0] == 8'(texel) || anchors[15:8] == 8'(texel),
      texel
    };
  endfunction

  function automatic logic [15:0] bits_from(logic [63:0] low, logic [63:0] high, logic [6:0] start);
    return 16'(start[6] ? high >> start[5:0] : low >> start[5:0] | high << 1 << ~start[5:0]);
  endfunction

  function automatic logic [15:0] low_bits(logic [15:0] value, logic [4:0] count);
    return value & ~(16'hffff << count);
  endfunction

  // Of the second end, in 64ths, from the indices of `bits` bits that begin at `start`.
  function automatic logic [6:0] index_weight(logic [63:0] low, logic [63:0] high,
                                              logic [6:0] start, logic [2:0] bits,
                                              logic [3:0] texel, logic [1:0] anchors_before,
                                              logic is_anchor);
    logic [3:0] index;
    index = 4'(low_bits(bits_from(low, high, start + 7'(texel) * 7'(bits) - 7'(anchors_before)),
                        5'(bits) - 5'(is_anchor)));
    return 7'((16'(index) * WeightSteps[bits] + 16'd128) >> 8);
  endfunction

  function automatic logic [7:0] bc7_end(logic [15:0] stored, logic [3:0] bits, logic has_parity,
                                         logic parity);
    logic [7:0] top;
    top = 8'(stored << (4'd8 - bits)) | {has_parity && parity, 7'b0} >> bits;
    return top | top >> (bits + 4'(has_parity));
  endfunction

  // The reserved mode gives transparent black.
  function automatic void select_bc7(logic [63:0] low, logic [63:0] high, logic [3:0] texel,
                                     output logic [63:0] red_green,
                                     output logic [63:0] blue_alpha);
    /*verilator no_inline_task*/
    logic [2:0] mode, index_bits, second_bits;
    logic [1:0] subsets, rotation, parity_bits, parities;
    logic [3:0] color_bits, alpha_bits;
    logic [6:0] at, color_start, alpha_start, weight, second_weight;
    logic swaps_indices;
    partition_place_t place;
    ramp_t ramp, alpha;
    mode = 7;
    for (int i = 6; i >= 0; i--) if (low[i]) mode = 3'(i);
    subsets = 2'(Bc7Subsets[mode]);
    color_bits = 4'(Bc7ColorBits[mode]);
    alpha_bits = 4'(Bc7AlphaBits[mode]);
    parity_bits = 2'(Bc7ParityBits[mode]);
    index_bits = 3'(Bc7IndexBits[mode]);
    second_bits = 3'(Bc7SecondIndexBits[mode]);

    // Every position here follows from the mode alone, but for its subset's share.
    at = 7'(mode) + 7'd1;
    place = place_texel(subsets, 6'(low_bits(low[15:0] >> at, 5'(Bc7PartitionBits[mode]))), texel);
    at += 7'(Bc7PartitionBits[mode]);
    rotation = 2'(low_bits(low[15:0] >> at, 5'(Bc7RotationBits[mode])));
    at += 7'(Bc7RotationBits[mode]);
    swaps_indices = 1'(low[15:0] >> at) && Bc7SelectorBits[mode] != 0;
    color_start = at + 7'(Bc7SelectorBits[mode]);
    alpha_start = color_start + 7'd6 * 7'(subsets) * 7'(color_bits);
    at = alpha_start + 7'd2 * 7'(subsets) * 7'(alpha_bits);
    parities = 2'(bits_from(low, high, at + 7'(place.subset) * 7'(parity_bits)));
    if (parity_bits == 1) parities[1] = parities[0];
    at += 7'(subsets) * 7'(parity_bits);
    weight = index_weight(low, high, at, index_bits, place.texel, place.anchors_before,
                          place.is_anchor);
    second_weight = weight;
    if (second_bits != 0) begin
      second_weight = index_weight(low, high, at + {index_bits, 4'b0} - 7'd1, second_bits,
                                   place.texel, place.anchors_before, place.is_anchor);
    end

    red_green = 0;
    blue_alpha = 0;
    alpha = 0;
    // Alpha comes first, so that a rotation can exchange it with a colour.
    for (int channel = 3; channel >= 0; channel--) begin
      logic [ 3:0] bits;
      logic [15:0] pair;
      bits = channel == 3 ? alpha_bits : color_bits;
      at = channel == 3 ? alpha_start : color_start + 7'(2 * channel) * 7'(subsets) * 7'(bits);
      pair = bits_from(low, high, at + 7'd2 * 7'(place.subset) * 7'(bits));
      ramp = {
        8'd64,
        1'b0,
        swaps_indices == (channel == 3) ? weight : second_weight,
        bc7_end(pair >> bits, bits, parity_bits != 0, parities[1]),
        bc7_end(pair, bits, parity_bits != 0, parities[0])
      };
      if (bits == 0) ramp = constant_ramp(8'hff);
      if (low[7:0] == 0) ramp = constant_ramp(0);
      if (channel == 3) begin
        alpha = ramp;
        blue_alpha[63:32] = ramp;
      end else begin
        if (rotation == 2'(channel + 1)) begin
          blue_alpha[63:32] = ramp;
          ramp = alpha;
        end
        if (channel == 2) blue_alpha[31:0] = ramp;
        else red_green[32*(channel%2)+:32] = ramp;
      end
    end
  endfunction

  function automatic logic [15:0] extend_sign(logic [15:0] value, logic [4:0] bits);
    return signed'(16'(value << (5'd16 - bits))) >>> (5'd16 - bits);
  endfunction

  // The two ends of a subset. Ends narrower than the first are differences from it.
  function automatic logic [31:0] bc6h_pair(logic [63:0] ends, logic second, logic [3:0] bits,
                                            logic [7:0] precision);
    logic [15:0] base;
    base = 8'(bits) < precision ? ends[15:0] : 0;
    return {
      base + extend_sign(second ? ends[63:48] : ends[31:16], 5'(bits)),
      second ? base + extend_sign(ends[47:32], 5'(bits)) : ends[15:0]
    };
  endfunction

  // A reserved mode has ends of zero, and gives black.
  function automatic void select_bc6h(logic [63:0] low, logic [63:0] high, logic [3:0] texel,
                                      output logic [63:0] red_green,
                                      output logic [63:0] blue_blend);
    /*verilator no_inline_task*/
    logic [63:0] red, green, blue;
    bc6h_mode_t mode;
    partition_place_t place;
    bc6h_blend_t blend;
    logic split;
    gather_bc6h_ends(low, high[12:0], red, green, blue);
    mode = bc6h_mode_t'(Bc6hModes[low[4:0]]);
    split = mode.subsets == 2;
    place = place_texel(split ? 2 : 1, 6'(high[17:13]), texel);
    blend.precision = 5'(mode.precision);
    blend.weight = index_weight(low, high, split ? 82 : 65, split ? 3 : 4, place.texel,
                                place.anchors_before, place.is_anchor);
    red_green = {
      bc6h_pair(green, place.subset != 0, mode.other_bits[1], mode.precision),
      bc6h_pair(red, place.subset != 0, mode.other_bits[0], mode.precision)
    };
    blue_blend = {
      32'(blend), bc6h_pair(blue, place.subset != 0, mode.other_bits[2], mode.precision)
    };
  endfunction

  // From the low `precision` bits of `stored` to 16 bits and a sign.
  function automatic logic [16:0] unquantize(logic [15:0] stored, logic [4:0] precision,
                                             logic is_signed);
    logic [15:0] value, size;
    logic negative;
    value = is_signed ? extend_sign(stored, precision) : low_bits(stored, precision);
    negative = is_signed && value[15];
    size = negative ? -value : value;
    if (precision == 16 || size == 0) return {negative, value};
    if (size >= low_bits(16'hffff, precision - 5'(is_signed))) size = {!is_signed, 15'h7fff};
    else size = 16'({size, 16'h8000} >> precision);
    return negative ? -17'(size) : 17'(size);
  endfunction

  function automatic logic [15:0] bc6h_half(logic [31:0] pair, bc6h_blend_t blend, logic is_signed);
    /*verilator no_inline_task*/
    logic signed [16:0] from, to;
    logic signed [24:0] change;
    logic [16:0] value;
    logic [15:0] size;
    from = unquantize(pair[15:0], blend.precision, is_signed);
    to = unquantize(pair[31:16], blend.precision, is_signed);
    change = (25'(to) - 25'(from)) * 25'(blend.weight) + 25'd32;
    value = from + 17'(change >>> 6);
    size = 16'(value[16] ? -value : value);
    return {value[16], 15'(21'(size) * 21'd31 >> (is_signed ? 5 : 6))};
  endfunction
endpackage
