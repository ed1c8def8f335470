// The banks of the texture cache. Takes a step a cycle, in the order of the look-ups, so a line is
// replaced only after its last reader. Two stages that never stall: read, and pick the elements.
module texture_data
  import rastrum_pkg::*;
  import surface_pkg::*;
  import texture_pkg::*;
(
    input  logic                                   clk_i,
    input  logic                                   rst_ni,
    input  logic                                   valid_i,
    input  step_t                                  step_i,
    input  probe_texels_t                          probe_i,
    input  read_reply_t                            fill_i,
    output logic                                   valid_o,
    output blend_t                                 blend_o,
    output logic          [ProbeTexels-1:0][3:0]   in_block_o,
    output lane_words_t   [ProbeTexels-1:0]        elements_o   // From the lowest bit.
);
  typedef logic [LineWords-1:0][31:0] line_t;

  logic [TextureBanks*LineWords-1:0][31:0] words;  // The line that each bank read last.
  logic read_q, ends_probe_q;
  texel_mask_t served_q;
  probe_texels_t probe_q;

  for (genvar bank = 0; bank < TextureBanks; bank++) begin : g_bank
    if (bank < CacheBanks) begin : g_lines
      logic selected;
      assign selected = valid_i && step_i.banks[bank];
      sram #(line_t, BankLines) u_lines (
          .clk_i,
          .write_i(selected && step_i.fills), .write_address_i(step_i.slots[bank]),
          .write_data_i(fill_i.data),
          .read_i(selected && !step_i.fills), .read_address_i(step_i.slots[bank]),
          .read_data_o(words[bank*LineWords+:LineWords])
      );
    end else begin : g_absent
      assign words[bank*LineWords+:LineWords] = '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (read_q) begin
      blend_o <= probe_q.blend;
      for (int texel = 0; texel < ProbeTexels; texel++) begin
        if (served_q[texel]) begin
          automatic logic [1:0] bank = 2'(probe_q.places[texel].bank);
          automatic logic [5:0] offset = 6'(probe_q.places[texel].offset);
          elements_o[texel][0] <= words[{bank, offset[5:2]}] >> {offset[1:0], 3'b0};
        end
      end
      if (is_compressed(probe_q.blend.mode.format)) begin
        for (int texel = 0; texel < ProbeTexels; texel++) begin
          if (served_q[texel]) begin
            automatic logic [1:0] bank = 2'(probe_q.places[texel].bank);
            automatic logic [5:3] offset = probe_q.places[texel].offset[5:3];
            in_block_o[texel] <= probe_q.places[texel].in_block;
            elements_o[texel][1] <= words[{bank, offset[5:3], 1'b1}];
            elements_o[texel][2] <= words[{bank, offset[5:4], 2'd2}];
            elements_o[texel][3] <= words[{bank, offset[5:4], 2'd3}];
          end
        end
      end
    end
    valid_o <= rst_ni && read_q && ends_probe_q;
    if (valid_i) begin
      probe_q <= probe_i;
      {served_q, ends_probe_q} <= {step_i.served, step_i.ends_probe};
    end
    read_q <= rst_ni && valid_i && !step_i.fills;
  end
endmodule
