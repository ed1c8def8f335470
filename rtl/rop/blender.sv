// Blends a quad with what the target holds, and packs it under the logic op and the write mask.
// One quad a cycle in two stages, which never stall: weigh and sum, then round and pack. A quad that
// is blended in floats spends FloatBlendExtraCycles more in the first, and its inputs hold.
module blender
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import color_format_pkg::*;
  import blend_pkg::*;
  import rop_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  valid_i,
    input  token_e                token_i,
    input  logic           [ 3:0] pixels_i,
    input  merge_t                merge_i,
    input  quad_elements_t        stored_i,
    output logic                  done_o,
    output quad_update_t          update_o,
    output pixel_quad_t           write_o,
    output logic           [31:0] passed_o   // With a token.
);
  logic valid_q, starts_floats, floats_done;
  token_e token_q;
  logic [3:0] pixels_q;
  quad_place_t place_q;
  /* verilator lint_off UNUSEDSIGNAL */  // The channels are already coded.
  target_setup_t setup_q;
  /* verilator lint_on UNUSEDSIGNAL */
  quad_color_t channels_q, float_codes;  // The first are sums if blended, and else codes.
  quad_elements_t stored_q;

  assign starts_floats = valid_i && token_i == TokenData && merge_i.target.mode == BlendModeFloat;

  float_blender u_floats (
      .start_i(starts_floats),
      .done_o (floats_done),
      .codes_o(float_codes),
      .*
  );

  function automatic logic [31:0] combined(logic [3:0] logic_op, logic [31:0] source,
                                           logic [31:0] target);
    /*verilator no_inline_task*/
    return {32{logic_op[0]}} & ~source & ~target | {32{logic_op[1]}} & ~source & target |
        {32{logic_op[2]}} & source & ~target | {32{logic_op[3]}} & source & target;
  endfunction

  function automatic logic [31:0] code_of(logic [1:0] channel, logic [1:0] pixel);
    logic [4:0] bias;
    if (setup_q.mode == BlendModeNone) return channels_q[channel][pixel];
    if (setup_q.mode == BlendModeFloat) return float_codes[channel][pixel];
    bias = 16;
    if (setup_q.dithered[channel]) begin
      bias = {dither_rank(pixel), dither_rank({place_q.y[1], place_q.x[1]}), 1'b1};
    end
    return rounded(channels_q[channel][pixel], setup_q.fields[channel].width[3:0], bias);
  endfunction

  task automatic pack_pixel(logic [1:0] pixel, logic [31:0] first_bits);
    logic [31:0] red, green, blue, alpha, folded;
    red = code_of(0, pixel);
    green = code_of(1, pixel);
    blue = code_of(2, pixel);
    alpha = code_of(3, pixel);
    folded = 0;
    for (int word = 0; word < 4; word++) begin
      if (word == 0 || setup_q.wide) begin
        logic [31:0] bits, value;
        bits = word == 0 ? first_bits : write_bits(setup_q.fields, setup_q.written, 2'(word));
        bits &= {32{pixels_q[pixel]}};
        value = packed_word(setup_q.fields, setup_q.written, 2'(word), red, green, blue, alpha);
        if (setup_q.has_logic_op) begin
          value = combined(setup_q.logic_op, value, stored_q[word][pixel]);
        end
        update_o.bits[word][pixel]  <= bits;
        update_o.value[word][pixel] <= value & bits;
        folded ^= value & bits;
      end
    end
    write_o.value[pixel] <= folded;
  endtask

  task automatic blend_pixel(logic [1:0] pixel);
    unit_t [3:0] target;
    for (int c = 0; c < 4; c++) begin
      target[c] = widened(8'(stored_i[0][pixel] >> merge_i.target.fields[c].start[4:0]),
                          merge_i.target.fields[c].width[3:0]);
    end
    if (merge_i.blend.opaque) target[3] = BlendOne;
    for (int c = 0; c < 4; c++) begin
      channels_q[c][pixel] <= 32'(blended(
          c == 3 ? merge_i.blend.alpha_equation : merge_i.blend.color_equation,
          {merge_i.color[c][pixel][15:0], merge_i.color[3][pixel][15:0]},
          {target[c], target[3]},
          {merge_i.blend.constant[c][15:0], merge_i.blend.constant[3][15:0]},
          {merge_i.second[c][pixel][15:0], merge_i.second[3][pixel][15:0]},
          c == 3
      ));
    end
  endtask

  always_ff @(posedge clk_i) begin
    done_o  <= rst_ni && valid_q;
    valid_q <= rst_ni && (valid_i && !starts_floats || floats_done);

    if (valid_q && token_q == TokenData) begin
      automatic logic [31:0] first_bits = write_bits(setup_q.fields, setup_q.written, 0);
      for (int i = 0; i < 4; i++) pack_pixel(2'(i), first_bits);
      {write_o.primitive_id, write_o.plane} <= {place_q.primitive_id, place_q.plane};
      {write_o.written, write_o.token} <= {pixels_q, token_q};
      {write_o.y, write_o.x} <= {place_q.y, place_q.x};
    end else if (valid_q) begin
      write_o <= '0;
      write_o.token <= token_q;
      passed_o <= place_q.primitive_id;
    end

    if (valid_i) begin
      if (merge_i.target.mode == BlendModeFixed) begin
        for (int i = 0; i < 4; i++) if (pixels_i[i]) blend_pixel(2'(i));
      end else begin
        channels_q <= merge_i.color;
      end
      if (merge_i.target.has_logic_op) stored_q <= stored_i;
      {token_q, pixels_q} <= {token_i, pixels_i};
      place_q <= merge_i.place;
      setup_q <= merge_i.target;
    end
  end
endmodule
