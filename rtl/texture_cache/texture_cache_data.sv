// The banks of the texture cache. Takes a step a cycle, in the order of the look-ups, so a line is
// replaced only after its last reader. Two stages that never stall: read, and pick the elements.
module texture_cache_data
  import rastrum_pkg::*;
  import texel_format_pkg::*;
  import texture_cache_pkg::*;
(
    input  logic                                 clk_i,
    input  logic                                 rst_ni,
    input  logic                                 valid_i,
    /* verilator lint_off UNUSEDSIGNAL */  // `source` and `claims` have done their work.
    input  step_t                                step_i,
    input  probe_places_t                        probe_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  beat_t                                fill_i,
    output logic                                 valid_o,
    output format_e                              format_o,
    output number_e                              number_o,
    output logic          [ProbeTexels-1:0][3:0] in_block_o,
    output element_t      [ProbeTexels-1:0]      elements_o
);
  localparam int BankWords = LineBeats * LineWords;
  localparam int WordBits = $clog2(CacheBanks * BankWords);

  logic [CacheBanks*BankWords-1:0][31:0] words;  // The line that each bank read last.
  logic read_q, ends_probe_q;
  texel_mask_t served_q;
  format_e format_q;
  number_e number_q;
  place_t [ProbeTexels-1:0] places_q;

  for (genvar bank = 0; bank < CacheBanks; bank++) begin : g_bank
    logic selected;
    assign selected = valid_i && step_i.banks[bank];
    for (genvar beat = 0; beat < LineBeats; beat++) begin : g_beat
      sram #(beat_t, BankLines) u_lines (
          .clk_i,
          .write_i(selected && step_i.fills && step_i.beat == 2'(beat)),
          .write_address_i(step_i.slots[bank]), .write_data_i(fill_i),
          .read_i(selected && !step_i.fills), .read_address_i(step_i.slots[bank]),
          .read_data_o(words[bank*BankWords+beat*LineWords+:LineWords])
      );
    end
  end

  function automatic logic [WordBits-1:0] word_of(logic [3:0] bank, logic [7:0] offset);
    return WordBits'(32'(bank) * BankWords + 32'(offset) / 4);
  endfunction

  always_ff @(posedge clk_i) begin
    if (read_q) begin
      format_o <= format_q;
      number_o <= number_q;
      for (int i = 0; i < ProbeTexels; i++) begin
        if (served_q[i]) begin
          elements_o[i][0] <= words[word_of(places_q[i].bank, places_q[i].offset)]
              >> {places_q[i].offset[1:0], 3'b0};
        end
      end
      if (element_shift_of(format_q) > 2) begin
        for (int i = 0; i < ProbeTexels; i++) begin
          if (served_q[i]) begin
            automatic logic [WordBits-1:0] word = word_of(places_q[i].bank, places_q[i].offset);
            in_block_o[i] <= places_q[i].in_block;
            elements_o[i][1] <= words[word|1];
            elements_o[i][2] <= words[word|2];
            elements_o[i][3] <= words[word|3];
          end
        end
      end
    end
    valid_o <= rst_ni && read_q && ends_probe_q;
    if (valid_i) begin
      places_q <= probe_i.places;
      format_q <= probe_i.format;
      number_q <= probe_i.number;
      {served_q, ends_probe_q} <= {step_i.served, step_i.ends_probe};
    end
    read_q <= rst_ni && valid_i && !step_i.fills;
  end
endmodule
