// Finds the line and the set of each wanted texel of a probe, in one stage that never stalls.
module texture_cache_address
  import rastrum_pkg::*;
  import texture_cache_pkg::*;
  import texture_placement_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          valid_i,
    input  probe_t        probe_i,
    output logic          valid_o,
    output probe_lines_t  lines_o,
    output probe_places_t places_o
);
  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic line_shape_t shape = line_shape(probe_i.format, probe_i.is_buffer);
      automatic logic [1:0] growth = growth_shift(probe_i.format);
      automatic logic [31:0] line_mask = -1 << shape.span_shift;
      automatic logic [CacheBanks*ProbeTexels-1:0] in_bank = '0;
      for (int i = 0; i < ProbeTexels; i++) begin
        if (probe_i.wanted[i]) begin
          automatic location_t at = locate(
              shape, probe_i.x[i], probe_i.y[i], probe_i.slice[i],
              {probe_i.height[i%TextureLanes], probe_i.width[i%TextureLanes]});
          automatic logic [3:0] in_block = {probe_i.y[i][1:0], probe_i.x[i][1:0]};
          automatic logic [7:0] offset = 8'(at.address);
          if (HoldsDecoded && growth != 0) begin
            offset = offset << growth | 8'(in_block) << (probe_i.format == FormatBc6h ? 3 : 2);
          end
          lines_o.lines[i] <= at.address & line_mask;
          lines_o.sets[i] <= 16'(at.set_index / CacheBanks);
          places_o.places[i] <=
              {in_block, 4'(at.set_index % CacheBanks), offset & 8'(TextureCacheLineBytes - 1)};
          in_bank |= $bits(in_bank)'(1) << at.set_index % CacheBanks * ProbeTexels + i;
        end
      end
      lines_o.in_bank <= in_bank;
      lines_o.origin <= {probe_i.token, probe_i.format, probe_i.sampler};
      lines_o.number <= probe_i.number;
      places_o.claims <= probe_i.claims;
      places_o.format <= probe_i.format;
      places_o.number <= probe_i.number;
    end
    valid_o <= rst_ni && valid_i;
  end
endmodule
