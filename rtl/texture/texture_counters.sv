// Counts the requests, and sorts those that are filtered by their taps.
module texture_counters
  import rastrum_pkg::*;
  import texture_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           valid_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  request_t       request_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic     [3:0] last_tap_i,
    output counter_t       requests_count_o,
    output counter_t       anisotropy_1_count_o,
    output counter_t       anisotropy_2_count_o,
    output counter_t       anisotropy_4_count_o,
    output counter_t       anisotropy_8_count_o,
    output counter_t       anisotropy_16_count_o
);
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      requests_count_o <= '0;
      anisotropy_1_count_o <= '0;
      anisotropy_2_count_o <= '0;
      anisotropy_4_count_o <= '0;
      anisotropy_8_count_o <= '0;
      anisotropy_16_count_o <= '0;
    end else if (valid_i && (request_i.filters || request_i.fetches || request_i.sizes)) begin
      requests_count_o <= requests_count_o + 1'b1;
      if (request_i.filters) begin
        if (last_tap_i == 0) anisotropy_1_count_o <= anisotropy_1_count_o + 1'b1;
        else if (last_tap_i < 2) anisotropy_2_count_o <= anisotropy_2_count_o + 1'b1;
        else if (last_tap_i < 4) anisotropy_4_count_o <= anisotropy_4_count_o + 1'b1;
        else if (last_tap_i < 8) anisotropy_8_count_o <= anisotropy_8_count_o + 1'b1;
        else anisotropy_16_count_o <= anisotropy_16_count_o + 1'b1;
      end
    end
  end
endmodule
