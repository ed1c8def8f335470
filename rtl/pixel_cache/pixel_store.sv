// The lines of a pixel cache, each with its tenant and a mask of its dirty bytes.
// A line is eight words, and each row of a quad of narrow elements lies within one. A cycle may
// read a line or a quad, into registers; fill a line, from memory, from half a line or with a clear
// value; and update a quad of another line, under a mask of bits.
module pixel_store
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import line_codec_pkg::*;
#(
    parameter  int Lines    = 2,
    localparam int SlotBits = Lines > 1 ? $clog2(Lines) : 1
) (
    input  logic                          clk_i,
    input  logic                          rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the values and the codecs matter here.
    input  cache_command_t                regions_i[CacheRegions],
    /* verilator lint_on UNUSEDSIGNAL */
    output logic           [   Lines-1:0] dirty_o,
    // These act on one line, and a read gives it as it was.
    input  logic           [SlotBits-1:0] slot_i,
    input  logic                          read_line_i,
    output logic           [   7:0][63:0] line_o,
    output logic           [        63:0] dirty_bytes_o,
    output tenant_t                       tenant_o,
    input  logic                          read_quad_i,
    input  logic           [         2:0] read_word_i,
    input  logic           [         2:0] read_element_shift_i,
    output logic           [   1:0][63:0] rows_o,
    input  logic                          replace_i,
    input  logic                          admit_i,  // It fills the line too, if `whole`.
    input  tenant_t                       tenant_i,
    input  line_state_e                   source_i,
    input  read_reply_t                   fill_data_i,
    input  logic                          update_i,
    input  logic           [SlotBits-1:0] update_slot_i,
    input  logic           [         5:0] update_offset_i,
    input  logic           [         2:0] update_element_shift_i,
    input  quad_update_t                  update_data_i
);
  /*verilator inline_module*/
  typedef logic [7:0][7:0] word_t;

  logic [63:0] words[Lines][8];
  logic [63:0] dirty_bytes[Lines];  // Meaningful where dirty_o is set.
  tenant_t tenants[Lines];

  function automatic logic [7:0] bytes_touched(word_t bits);
    /*verilator no_inline_task*/
    logic [7:0] bytes = 0;
    for (int i = 0; i < 8; i++) bytes |= 8'(bits[i] != 0) << i;
    return bytes;
  endfunction

  function automatic word_t bits_of(logic [7:0] bytes);
    /*verilator no_inline_task*/
    word_t bits = 0;
    for (int i = 0; i < 8; i++) bits[i] = {8{bytes[i]}};
    return bits;
  endfunction

  // A row of a tile is one word if its pixels are bytes, and else two.
  function automatic logic [2:0] word_of(logic [2:0] first, logic [2:0] element_shift, logic row);
    return first | 3'(row) << (element_shift != 0);
  endfunction

  // Two pixels of the update, where they lie in their word.
  function automatic word_t placed(logic [31:0] left, logic [31:0] right);
    logic [5:0] element_bits = 6'd8 << update_element_shift_i;
    logic [63:0] element = ~(~64'b0 << element_bits);
    word_t pair = 64'(left) & element | (64'(right) & element) << element_bits;
    return pair << {update_offset_i[2:0], 3'b0};
  endfunction

  always_ff @(posedge clk_i) begin
    if (read_line_i) begin
      for (int i = 0; i < 8; i++) line_o[i] <= words[slot_i][i];
      dirty_bytes_o <= dirty_bytes[slot_i];
      tenant_o <= tenants[slot_i];
    end else if (read_quad_i) begin
      for (int row = 0; row < 2; row++) begin
        rows_o[row] <= words[slot_i][word_of(read_word_i, read_element_shift_i, 1'(row))];
      end
    end
    if (admit_i && tenant_i.whole) begin
      // A line that was written before it was first read keeps what was written.
      automatic logic merges = dirty_o[slot_i] && !replace_i;
      automatic logic [LineWords-1:0][31:0] line = fill_data_i.data;
      if (source_i == LineCleared) begin
        line = {4{regions_i[tenant_i.region].value}};
      end else if (source_i == LineHalf) begin
        automatic half_line_t half = fill_data_i.data[LineWords/2-1:0];
        automatic coding_e coding =
            coding_of(regions_i[tenant_i.region].codec, regions_i[tenant_i.region].narrow);
        automatic slopes_t slopes =
            stored_slopes(coding, half.header, {half.fields[4], half.fields[1:0]});
        for (int i = 0; i < LineWords; i++) begin
          line[i] = decoded(coding, prediction(coding, half.header, slopes, 4'(i)),
                            is_lent(coding, 4'(i)) ? '0 : half.fields[i]);
        end
      end
      for (int i = 0; i < 8; i++) begin
        automatic word_t kept = '0;
        if (merges) kept = bits_of(dirty_bytes[slot_i][8*i+:8]);
        words[slot_i][i] <= words[slot_i][i] & kept | line[2*i+:2] & ~kept;
      end
    end
    if (update_i) begin
      automatic logic [63:0] bytes = dirty_o[update_slot_i] ? dirty_bytes[update_slot_i] : '0;
      PortsWriteDifferentLines_A : assert (!rst_ni || !admit_i || slot_i != update_slot_i);
      if (update_element_shift_i <= 2) begin
        for (int row = 0; row < 2; row++) begin
          automatic logic [2:0] word =
              word_of(update_offset_i[5:3], update_element_shift_i, 1'(row));
          automatic word_t bits =
              placed(update_data_i.bits[0][2*row], update_data_i.bits[0][2*row+1]);
          automatic word_t value =
              placed(update_data_i.value[0][2*row], update_data_i.value[0][2*row+1]);
          words[update_slot_i][word] <= words[update_slot_i][word] & ~bits | value;
          bytes |= 64'(bytes_touched(bits)) << {word, 3'b0};
        end
      end else begin
        // A pixel is one word, in a row of four, or two words.
        for (int pixel = 0; pixel < 4; pixel++) begin
          for (int part = 0; part < 2; part++) begin
            if (part == 0 || update_element_shift_i[2]) begin
              automatic logic [2:0] word = update_element_shift_i[2] ? 3'(2 * pixel + part) :
                  {1'(pixel >> 1), update_offset_i[4], 1'(pixel)};
              automatic word_t bits =
                  {update_data_i.bits[2*part+1][pixel], update_data_i.bits[2*part][pixel]};
              words[update_slot_i][word] <= words[update_slot_i][word] & ~bits |
                  {update_data_i.value[2*part+1][pixel], update_data_i.value[2*part][pixel]};
              bytes |= 64'(bytes_touched(bits)) << {word, 3'b0};
            end
          end
        end
      end
      dirty_bytes[update_slot_i] <= bytes;
      dirty_o[update_slot_i] <= bytes != 0;
    end
    if (admit_i) tenants[slot_i] <= tenant_i;
    if (replace_i) dirty_o[slot_i] <= admit_i && tenant_i.expands;
    if (!rst_ni) dirty_o <= '0;
  end
endmodule
