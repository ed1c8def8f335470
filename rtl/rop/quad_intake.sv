// Joins each quad with its shaded beats, does the alpha test, and converts its floats.
// A cycle to open a draw, then one beat a cycle. Results are registered. The three readies depend
// combinationally on the valids and on room_i.
module quad_intake
  import rastrum_pkg::*;
  import float_pkg::*;
  import blend_pkg::*;
  import rop_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           state_valid_i,
    output logic           state_ready_o,
    input  rop_state_t     state_i,
    input  logic           fragments_valid_i,
    output logic           fragments_ready_o,
    input  fragment_quad_t fragments_i,
    input  logic           colors_valid_i,
    output logic           colors_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // No shader output closes a warp.
    input  quad_beat_t     colors_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic           draw_room_i,
    output logic           opened_o,
    output depth_setup_t   depth_setup_o,
    output blend_setup_t   blend_setup_o,
    input  logic           room_i,
    output logic           done_o,
    output cache_access_t  access_o,
    output depth_quad_t    depth_quad_o,
    output color_quad_t    color_quad_o
);
  logic open_q;
  logic [4:0] beat_q;
  logic [3:0] pixels_q;
  logic [1:0] depth_reads_q, depth_writes_q;  // Back, then front.
  float_t alpha_reference_q;

  assign colors_ready_o = open_q && fragments_valid_i && colors_valid_i && room_i;
  assign fragments_ready_o = colors_ready_o &&
      (fragments_i.token != TokenData || beat_q + 5'd1 >= state_i.output_count);
  assign state_ready_o = fragments_ready_o && fragments_i.token != TokenData;

  function automatic logic depends_on_stored(compare_e compare);
    return compare != CompareAlways && compare != CompareNever;
  endfunction

  function automatic unit_t to_unit(float_t x);
    /*verilator no_inline_task*/
    return 16'(float_to_fixed(float_saturate(x), BlendFractionBits));
  endfunction

  task automatic decode_depth();
    logic has_stencil, has_depth;
    has_stencil = state_i.depth.format == FormatZ24s8;
    has_depth   = has_stencil || state_i.depth.format == FormatZ16;
    depth_setup_o.compare <= has_depth ? state_i.depth_compare : CompareAlways;
    depth_setup_o.write_mask <= has_depth && state_i.depth_write ? {{8{has_stencil}}, 16'hffff} : 0;
    for (int front = 0; front < 2; front++) begin
      stencil_face_t face;
      logic writes, modifies;
      face = front != 0 ? state_i.stencil_front : state_i.stencil_back;
      if (!has_stencil) {face.compare, face.write_mask} = {CompareAlways, 8'b0};
      writes = face.write_mask != 0 && (face.on_fail | face.on_depth_fail | face.on_pass) != 0;
      // The operations after `replace` start from the stored value.
      modifies = face.write_mask != '1 || face.on_fail > StencilOpReplace ||
          face.on_depth_fail > StencilOpReplace || face.on_pass > StencilOpReplace;
      depth_setup_o.faces[front] <= face;
      depth_writes_q[front] <= writes || has_depth && state_i.depth_write;
      depth_reads_q[front] <= has_depth && depends_on_stored(state_i.depth_compare) ||
          depends_on_stored(face.compare) || writes && modifies;
    end
  endtask

  task automatic decode_color();
    channel_layout_t layout;
    logic [31:0] mask;
    logic splits_a_byte;
    layout = channel_layout(state_i.color.format);
    mask   = 0;
    for (int channel = 0; channel < 4; channel++) begin
      if (state_i.color_mask[channel]) begin
        mask |= ~(~32'b0 << layout.bits[channel]) << layout.shift[channel];
      end
      blend_setup_o.constant[channel] <= to_unit(state_i.blend_constant[channel]);
    end
    splits_a_byte = mask != {{8{mask[24]}}, {8{mask[16]}}, {8{mask[8]}}, {8{mask[0]}}};
    blend_setup_o.layout <= layout;
    blend_setup_o.write_mask <= mask;
    blend_setup_o.blends <= state_i.blend;
    blend_setup_o.opaque <= state_i.opaque_target || layout.bits[3] == 0;
    blend_setup_o.color_equation <= state_i.blend_color;
    blend_setup_o.alpha_equation <= state_i.blend_alpha;
    depth_setup_o.color <= state_i.color;
    depth_setup_o.color_writes <= mask != 0;
    depth_setup_o.color_reads <= mask != 0 && (splits_a_byte ||
        state_i.blend && (uses_target(state_i.blend_color) || uses_target(state_i.blend_alpha)));
  endtask

  task automatic take_color(output logic [3:0] pixels);
    pixels = fragments_i.coverage & colors_i.lanes;
    if (state_i.alpha_compare != CompareAlways) begin
      // Floats in [0, 1] sort as their bits do.
      for (int i = 0; i < 4; i++) begin
        pixels[i] &= passes(state_i.alpha_compare, float_saturate(colors_i.value[3][i]),
                            alpha_reference_q);
      end
    end
    for (int i = 0; i < 4; i++) begin
      if (pixels[i] && depth_setup_o.color_writes && state_i.blend) begin
        for (int channel = 0; channel < 4; channel++) begin
          color_quad_o.color[i][channel] <= to_unit(colors_i.value[channel][i]);
        end
      end else if (pixels[i] && depth_setup_o.color_writes) begin
        for (int channel = 0; channel < 4; channel++) begin
          color_quad_o.color[i][channel] <= 16'(float_to_unorm(
              colors_i.value[channel][i], 32'(blend_setup_o.layout.bits[channel])
          ));
        end
      end
    end
  endtask

  task automatic take_position(logic [3:0] pixels);
    logic reads, writes;
    reads  = depth_reads_q[fragments_i.front];
    writes = depth_writes_q[fragments_i.front];
    access_o <= access_of(state_i.depth, fragments_i.x, fragments_i.y, pixels, reads, writes);
    if (reads || writes) begin
      for (int i = 0; i < 4; i++) begin
        depth_quad_o.depth[i] <= 32'(float_to_unorm(
            state_i.shader_depth ? colors_i.value[0][i] : fragments_i.depth[i],
            state_i.depth.format == FormatZ16 ? 16 : 24
        ));
      end
    end
    depth_quad_o.primitive_id <= fragments_i.primitive_id;
    depth_quad_o.front <= fragments_i.front;
    {depth_quad_o.y, depth_quad_o.x} <= {fragments_i.y, fragments_i.x};
    color_quad_o.primitive_id <= fragments_i.primitive_id;
    {color_quad_o.y, color_quad_o.x} <= {fragments_i.y, fragments_i.x};
  endtask

  always_ff @(posedge clk_i) begin
    done_o   <= rst_ni && fragments_ready_o;
    opened_o <= 1'b0;
    if (!rst_ni) begin
      {open_q, beat_q} <= '0;
    end else if (colors_ready_o) begin
      BeatsFollowQuads_A : assert (colors_i.token == fragments_i.token);
      if (state_ready_o) begin
        access_o <= token_access(fragments_i.token);
        open_q   <= 1'b0;
      end else begin
        automatic logic [3:0] pixels = pixels_q;
        if (beat_q == 0) take_color(pixels);
        if (fragments_ready_o) take_position(pixels);
        pixels_q <= pixels;
        beat_q   <= fragments_ready_o ? '0 : beat_q + 1'b1;
      end
    end else if (!open_q && state_valid_i && draw_room_i) begin
      decode_depth();
      decode_color();
      alpha_reference_q <= float_saturate(state_i.alpha_reference);
      {open_q, opened_o} <= '1;
    end
  end
endmodule
