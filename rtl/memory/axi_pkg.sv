// The AXI4 channels. Every burst is one aligned line or its first half, with ID 0, so replies come in order.
package axi_pkg;
  import rastrum_pkg::*;

  localparam int DataBits = MemoryPortWidthBits;
  localparam int LineBeats = 8 * LineBytes / DataBits;
  localparam int HalfBeats = (LineBeats + 1) / 2;

  typedef struct packed {
    logic [1:0]  burst;
    logic [2:0]  size;
    logic [7:0]  len;
    logic [31:0] addr;
  } axi_address_t;

  typedef logic [DataBits-1:0] axi_data_t;
  typedef logic [DataBits/8-1:0] axi_strobe_t;
  typedef logic [(LineBeats > 1 ? $clog2(LineBeats) : 1)-1:0] axi_beat_t;

  function automatic logic is_half(logic [31:0] address);
    return (address & HalfLineFlag) != 0;
  endfunction

  function automatic axi_address_t line_burst(logic [31:0] address);
    localparam logic [1:0] Incrementing = 2'b01;
    // On the widest bus, half a line is a narrow transfer.
    return {
      Incrementing,
      3'($clog2(DataBits / 8)) - 3'(LineBeats == 1 && is_half(address)),
      8'((is_half(address) ? HalfBeats : LineBeats) - 1),
      address & ~32'(HalfLineFlag)
    };
  endfunction
endpackage
