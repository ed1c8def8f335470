// Blends a quad with what the target holds, and packs it under the write mask.
// One quad a cycle in two stages, which never stall: weigh and sum, then round and pack.
module blender
  import rastrum_pkg::*;
  import blend_pkg::*;
  import rop_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  blend_setup_t       setup_i,
    input  logic               valid_i,
    input  token_e             token_i,
    input  logic         [3:0] pixels_i,
    input  color_quad_t        quad_i,
    input  quad_words_t        stored_i,
    output logic               done_o,
    output quad_update_t       update_o,
    output pixel_quad_t        write_o
);
  logic valid_q;
  token_e token_q;
  logic [3:0] written_q;
  logic [31:0] primitive_id_q;
  logic [12:0] x_q, y_q;
  logic [3:0][3:0][31:0] channels_q;  // Sums if the draw blends, and else codes.

  // A draw's setup outlasts its last quad by the cycle of its token, so both stages may use it.
  always_ff @(posedge clk_i) begin
    done_o  <= rst_ni && valid_q;
    valid_q <= rst_ni && valid_i;

    if (valid_q) begin
      for (int i = 0; i < 4; i++) begin
        automatic logic [31:0] value = 0;
        if (written_q[i]) begin
          for (int channel = 0; channel < 4; channel++) begin
            automatic logic [31:0] code = channels_q[i][channel];
            if (setup_i.blends) code = rounded(code, setup_i.layout.bits[channel]);
            value |= code << setup_i.layout.shift[channel];
          end
        end
        update_o.bits[i]  <= setup_i.write_mask & {32{written_q[i]}};
        update_o.value[i] <= value & setup_i.write_mask;
        write_o.value[i]  <= value & setup_i.write_mask;
      end
      write_o.primitive_id <= primitive_id_q;
      {write_o.written, write_o.token, write_o.y, write_o.x} <= {written_q, token_q, y_q, x_q};
    end

    if (valid_i) begin
      automatic logic [3:0] written = setup_i.write_mask != 0 ? pixels_i : '0;
      for (int i = 0; i < 4; i++) begin
        if (written[i] && setup_i.blends) begin
          automatic unit_t [3:0] target;
          for (int channel = 0; channel < 4; channel++) begin
            automatic logic [7:0] code = 8'(stored_i[i] >> setup_i.layout.shift[channel]);
            target[channel] = widened(code, setup_i.layout.bits[channel]);
          end
          if (setup_i.opaque) target[3] = BlendOne;
          for (int channel = 0; channel < 4; channel++) begin
            channels_q[i][channel] <= 32'(blended(
                channel == 3 ? setup_i.alpha_equation : setup_i.color_equation,
                {quad_i.color[i][channel], quad_i.color[i][3]},
                {target[channel], target[3]},
                {setup_i.constant[channel], setup_i.constant[3]},
                channel == 3
            ));
          end
        end else if (written[i]) begin
          for (int channel = 0; channel < 4; channel++) begin
            channels_q[i][channel] <= 32'(quad_i.color[i][channel]);
          end
        end
      end
      {token_q, written_q} <= {token_i, written};
      {primitive_id_q, y_q, x_q} <=
          token_i == TokenData ? {quad_i.primitive_id, quad_i.y, quad_i.x} : '0;
    end
  end
endmodule
