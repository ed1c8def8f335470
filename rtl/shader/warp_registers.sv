// The registers of every slot, in words of one register of one quad. The ALU reads and writes rows
// (a register of four quads); the streams read and write columns (four registers of a quad).
// Reads are registered, and give the old data of a word being written.
module warp_registers
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic          clk_i,
    input  logic          row_read_i,
    input  row_read_t     row_address_i,
    output row_t          a_o,
    output row_t          b_o,
    output row_t          c_o,
    input  logic          sample_read_i,
    input  column_read_t  sample_address_i,
    output column_t       sample_o,
    input  logic          output_read_i,
    output column_t       output_o,
    input  logic          result_write_i,
    input  row_t          result_i,
    input  logic          input_write_i,
    input  logic          texel_write_i,
    // Whole structs, so that the simulator makes no copy of their wide fields.
    /* verilator lint_off UNUSEDSIGNAL */
    input  slot_place_t   output_place_i,
    input  slot_place_t   input_place_i,
    input  beat_t         result_beat_i,
    input  quad_beat_t    input_i,
    input  fetch_tag_t    texel_tag_i,
    input  texel_quad_t   texel_i
    /* verilator lint_on UNUSEDSIGNAL */
);
  /*verilator inline_module*/
  localparam int SlotRegisters = ShaderRegisters + 1;
  localparam int Words = ShaderWarps * SlotRegisters * WarpQuads;
  typedef logic [$clog2(Words)-1:0] address_t;

  logic [3:0][31:0] words[Words];

  function automatic address_t word_of(slot_t slot, register_t register, logic [3:0] quad);
    return address_t'({32'(slot) * SlotRegisters + 32'(register), quad});
  endfunction

  function automatic address_t row_word(int source, logic [1:0] quad);
    return word_of(
        row_address_i.slot, row_address_i.registers[source], {row_address_i.group, quad}
    );
  endfunction

  function automatic address_t column_word(slot_t slot, logic [6:0] first, logic [3:0] quad,
                                           logic [1:0] component);
    return word_of(slot, {1'b0, first + 7'(component)}, quad);
  endfunction

  always_ff @(posedge clk_i) begin
    if (row_read_i) begin
      if (row_address_i.enables[0]) begin
        for (int i = 0; i < 4; i++) a_o[4*i+:4] <= words[row_word(0, 2'(i))];
      end
      if (row_address_i.enables[1]) begin
        for (int i = 0; i < 4; i++) b_o[4*i+:4] <= words[row_word(1, 2'(i))];
      end
      if (row_address_i.enables[2]) begin
        for (int i = 0; i < 4; i++) c_o[4*i+:4] <= words[row_word(2, 2'(i))];
      end
    end
    if (sample_read_i) begin
      for (int i = 0; i < 4; i++) begin
        sample_o[i] <= words[word_of(
            sample_address_i.slot, {1'b0, sample_address_i.registers[i]}, sample_address_i.quad
        )];
      end
    end
    if (output_read_i) begin
      for (int i = 0; i < 4; i++) begin
        output_o[i] <= words[column_word(
            output_place_i.slot, 7'(output_place_i.first_word), output_place_i.quad, 2'(i))];
      end
    end
    /* verilator lint_off BLKSEQ */  // Every read is above, so this spares the simulator a copy.
    if (input_write_i) begin
      for (int i = 0; i < 4; i++) begin
        automatic address_t at = column_word(
            input_place_i.slot, 7'(input_place_i.first_word), input_place_i.quad, 2'(i));
        words[at] = input_i.value[i];
      end
    end
    if (result_write_i) begin
      for (int i = 0; i < 4; i++) begin
        automatic logic [3:0] lanes = result_beat_i.awake[4*i+:4];
        automatic address_t at = word_of(
            result_beat_i.slot, result_beat_i.destination, {result_beat_i.quad[3:2], 2'(i)});
        words[at] = {
          lanes[3] ? result_i[4*i+3] : words[at][3],
          lanes[2] ? result_i[4*i+2] : words[at][2],
          lanes[1] ? result_i[4*i+1] : words[at][1],
          lanes[0] ? result_i[4*i] : words[at][0]
        };
      end
    end
    if (texel_write_i) begin
      for (int i = 0; i < 4; i++) begin
        automatic address_t at = column_word(texel_tag_i.place.slot, texel_tag_i.place.first_register,
                                             texel_tag_i.place.quad, 2'(i));
        if (texel_tag_i.write_mask[i]) begin
          words[at] = {
            texel_tag_i.lanes[3] ? texel_i.value[i][3] : words[at][3],
            texel_tag_i.lanes[2] ? texel_i.value[i][2] : words[at][2],
            texel_tag_i.lanes[1] ? texel_i.value[i][1] : words[at][1],
            texel_tag_i.lanes[0] ? texel_i.value[i][0] : words[at][0]
          };
        end
      end
    end
    /* verilator lint_on BLKSEQ */
  end
endmodule
