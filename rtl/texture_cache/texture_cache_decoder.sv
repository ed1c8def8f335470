// The fill path of a cache that holds decoded lines: 64 bytes of texels a cycle. Reads keep their
// place among the fills. TexelDecompressCycles of latency; never stalls.
module texture_cache_decoder
  import rastrum_pkg::*;
  import texel_format_pkg::*;
  import texture_cache_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          valid_i,
    input  step_t         step_i,
    input  probe_places_t probe_i,
    input  beat_t         fill_i,
    output logic          valid_o,
    output step_t         step_o,
    output probe_places_t probe_o,
    output beat_t         fill_o
);
  localparam int Last = TexelDecompressCycles - 1;

  logic decodes, decoded;
  element_t [15:0] blocks;
  /* verilator lint_off UNUSEDSIGNAL */  // A decoded texel has at most two words.
  element_t [15:0] texels;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [15:0][3:0] in_block;

  assign decodes = valid_i && step_i.fills && surface_pkg::is_compressed(probe_i.format);

  // A block of BC6H takes two beats, and each half of its source stands for one.
  always_comb begin
    automatic logic [5:3] source = step_i.source;
    automatic logic lower_half = probe_i.format == FormatBc6h && source[3];
    if (lower_half) source[3] = 1'b0;
    for (int i = 0; i < 16; i++) begin
      blocks[i]   = {fill_i[{source[5:4], 2'd2}+:2], fill_i[{source, 1'b0}+:2]};
      in_block[i] = 4'(i) | {lower_half, 3'b0};
    end
  end

  texel_decompress #(16) u_decompress (
      .clk_i, .rst_ni, .valid_i(decodes), .format_i(probe_i.format), .number_i(probe_i.number),
      .blocks_i(blocks), .in_block_i(in_block), .valid_o(decoded), .elements_o(texels)
  );

  logic [Last:0] valid_q;
  step_t [Last:0] steps_q;
  probe_places_t [Last:0] probes_q;
  beat_t [Last:0] fills_q;

  always_ff @(posedge clk_i) begin
    for (int stage = Last; stage > 0; stage--) begin
      if (valid_q[stage-1]) begin
        steps_q[stage]  <= steps_q[stage-1];
        probes_q[stage] <= probes_q[stage-1];
        fills_q[stage]  <= fills_q[stage-1];
      end
    end
    if (valid_i) begin
      steps_q[0]  <= step_i;
      probes_q[0] <= probe_i;
      fills_q[0]  <= fill_i;
    end
    valid_q <= rst_ni ? (Last + 1)'({valid_q, valid_i}) : '0;
  end

  assign valid_o = valid_q[Last];
  assign step_o  = steps_q[Last];
  assign probe_o = probes_q[Last];

  always_comb begin
    fill_o = fills_q[Last];
    if (decoded) begin
      for (int i = 0; i < LineWords; i++) begin
        fill_o[i] = probe_o.format == FormatBc6h ? texels[i/2][i%2] : texels[i][0];
      end
    end
  end
endmodule
