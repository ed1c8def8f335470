// A memory that is written a line at a time, and read a word at a time on several registered ports.
module line_store
  import rastrum_pkg::*;
#(
    parameter type word_t = logic [31:0],
    parameter int Lines = 2,
    parameter int WordsPerLine = 16,
    parameter int Ports = 1,
    localparam int LineBits = $clog2(Lines),
    localparam int WordBits = $clog2(WordsPerLine)
) (
    input logic clk_i,
    input logic write_i,
    input logic [LineBits-1:0] write_line_i,
    input read_reply_t write_data_i,
    input logic read_i,
    input logic [Ports-1:0][LineBits+WordBits-1:0] read_address_i,
    output word_t [Ports-1:0] read_data_o
);
  /*verilator inline_module*/
  logic [WordsPerLine-1:0][8*LineBytes/WordsPerLine-1:0] lines[Lines];

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      for (int i = 0; i < Ports; i++) begin
        read_data_o[i] <= word_t'(
            lines[read_address_i[i][WordBits+:LineBits]][read_address_i[i][WordBits-1:0]]);
      end
    end
    if (write_i) lines[write_line_i] <= write_data_i;
  end
endmodule
