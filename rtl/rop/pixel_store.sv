// The lines of a pixel cache, each with its address and a mask of its dirty bytes.
// One registered read port a line wide, and two masked write ports: one for fills, and one for the
// two rows of a quad. The two never write the same line in one cycle.
module pixel_store
  import rastrum_pkg::*;
  import rop_pkg::*;
#(
    parameter  int Lines    = 2,
    localparam int SlotBits = Lines > 1 ? $clog2(Lines) : 1
) (
    input  logic                          clk_i,
    input  logic                          rst_ni,
    output logic           [   Lines-1:0] dirty_o,
    // Any of these may come together, and the read gives the line as it was.
    input  logic           [SlotBits-1:0] slot_i,
    input  logic                          read_i,
    output write_request_t                line_o,
    input  logic                          replace_i,
    input  line_number_t                  line_number_i,
    input  logic                          fill_i,
    input  read_reply_t                   fill_data_i,
    input  logic                          update_i,
    input  logic           [SlotBits-1:0] update_slot_i,
    input  logic           [         5:0] update_offset_i,
    input  logic           [         1:0] update_element_shift_i,
    input  quad_update_t                  update_data_i
);
  /*verilator inline_module*/
  typedef logic [7:0][7:0] row_t;  // Wide enough for two pixels side by side.

  logic [7:0][63:0] lines[Lines];
  logic [63:0] dirty_bytes[Lines];  // Meaningful where dirty_o is set.
  line_number_t line_numbers[Lines];

  function automatic logic [7:0] bytes_touched(row_t bits);
    /*verilator no_inline_task*/
    logic [7:0] bytes = 0;
    for (int i = 0; i < 8; i++) bytes |= 8'(bits[i] != 0) << i;
    return bytes;
  endfunction

  function automatic row_t bits_of(logic [7:0] bytes);
    /*verilator no_inline_task*/
    row_t bits;
    for (int i = 0; i < 8; i++) bits[i] = {8{bytes[i]}};
    return bits;
  endfunction

  function automatic row_t placed(logic [31:0] left, logic [31:0] right);
    return (64'(left) | 64'(right) << (6'd8 << update_element_shift_i)) << {update_offset_i[2:0], 3'b0};
  endfunction

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      line_o.data <= lines[slot_i];
      line_o.byte_mask <= dirty_bytes[slot_i];
      line_o.address <= {line_numbers[slot_i], 6'b0};
    end
    if (fill_i) begin
      automatic logic [7:0][63:0] line = fill_data_i.data;
      // A line that was written before it was first read keeps what was written.
      if (dirty_o[slot_i] && !replace_i) begin
        for (int i = 0; i < 8; i++) begin
          line[i] ^= (line[i] ^ lines[slot_i][i]) & bits_of(dirty_bytes[slot_i][8*i+:8]);
        end
      end
      lines[slot_i] <= line;
    end
    if (update_i) begin
      automatic logic [7:0][63:0] line = lines[update_slot_i];
      automatic logic [63:0] bytes = dirty_o[update_slot_i] ? dirty_bytes[update_slot_i] : '0;
      PortsWriteDifferentLines_A : assert (!rst_ni || !fill_i || slot_i != update_slot_i);
      for (int row = 0; row < 2; row++) begin
        automatic logic [2:0] word = update_offset_i[5:3] | (update_element_shift_i == 0 ? 3'(row) : 3'(2 * row));
        automatic row_t bits = placed(update_data_i.bits[2*row], update_data_i.bits[2*row+1]);
        line[word] = line[word] & ~bits | placed(update_data_i.value[2*row], update_data_i.value[2*row+1]);
        bytes |= 64'(bytes_touched(bits)) << {word, 3'b0};
      end
      lines[update_slot_i] <= line;
      dirty_bytes[update_slot_i] <= bytes;
      dirty_o[update_slot_i] <= bytes != 0;
    end
    if (replace_i) begin
      line_numbers[slot_i] <= line_number_i;
      dirty_o[slot_i] <= 1'b0;
    end
    if (!rst_ni) dirty_o <= '0;
  end
endmodule
