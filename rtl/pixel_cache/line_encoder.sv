// Turns a line that leaves a pixel cache into a write: of half a line if it may and can be, and
// else of the line as it is. One cycle of latency. Its region then learns the line's new state.
module line_encoder
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import line_codec_pkg::*;
(
    input  logic                                 clk_i,
    input  logic                                 rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the codecs matter here.
    input  cache_command_t                       regions_i[CacheRegions],
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                                 valid_i,
    input  tenant_t                              tenant_i,
    input  logic           [LineWords-1:0][31:0] words_i,
    input  logic           [         63:0]       dirty_bytes_i,
    output logic                                 valid_o,
    output tenant_t                              tenant_o,
    output logic                                 half_o,
    output write_request_t                       write_o
);
  /*verilator inline_module*/
  always_ff @(posedge clk_i) begin
    valid_o <= rst_ni && valid_i;
    if (valid_i) begin
      automatic logic fits = tenant_i.packs;
      write_o.data <= words_i;
      // Memory may hold none of a filled line of a region.
      write_o.byte_mask <= tenant_i.expands || tenant_i.tracked && tenant_i.whole ?
          '1 : dirty_bytes_i;
      if (fits) begin
        automatic coding_e coding =
            coding_of(regions_i[tenant_i.region].codec, regions_i[tenant_i.region].narrow);
        automatic slopes_t slopes =
            slopes_of(coding, words_i[0], words_i[1][20:0], words_i[4][20:0]);
        automatic half_line_t half;
        half.header = words_i[0];
        for (int i = 0; i < LineWords; i++) begin
          automatic logic [31:0] predicted = prediction(coding, words_i[0], slopes, 4'(i));
          if (is_lent(coding, 4'(i))) begin
            half.fields[i] = lent_field(coding, slopes, 4'(i));
            fits &= predicted == words_i[i];
          end else begin
            automatic field_t field = encoded(coding, predicted, words_i[i]);
            half.fields[i] = field;
            fits &= decoded(coding, predicted, field) == words_i[i];
          end
        end
        if (fits) begin
          write_o.data[LineWords/2-1:0] <= half;
          write_o.byte_mask <= 64'hffff_ffff;
        end
      end
      write_o.address <= {tenant_i.line, fits ? 6'(HalfLineFlag) : 6'b0};
      half_o <= fits;
      tenant_o <= tenant_i;
    end
  end
endmodule
